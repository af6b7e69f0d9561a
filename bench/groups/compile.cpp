// The CPU time to compile a file that includes one header and makes one call, beside that of a file
// with four standard headers.
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/row.hpp"

namespace bench {
namespace {

constexpr const char* standard_file =
    "#include <algorithm>\n#include <cmath>\n#include <optional>\n#include <vector>\n";

answer compile(const std::string& source) {
  FILE* compiler = popen(GRAZE_COMPILE " -std=c++20 -O2 -x c++ -c - -o /dev/null", "w");
  if (compiler == nullptr) throw std::runtime_error{"cannot start the compiler"};
  std::fputs(source.c_str(), compiler);
  if (pclose(compiler) != 0) throw std::runtime_error{"this did not compile:\n" + source};
  return {};
}

/// The call may use an obb `a`, a ball `b`, a ray `r` and a vector `v`.
std::string source_for(const std::string& header, const std::string& call,
                       const std::string& scalar) {
  return "#include <graze/" + header + ".hpp>\nusing namespace graze;\nusing S = " + scalar +
         ";\nauto ask(const obb<S, d3>& a, const ball<S, d3>& b, const ray<S, d3>& r, const vec<S, "
         "d3>& v) { return " +
         call + "; }\n";
}

void add(const std::string& header, const std::string& call) {
  const auto prepare = [=] {
    entries out;
    for (const char* scalar : {"fixed64", "float"}) {
      out.push_back(timed(scalar, std::vector{source_for(header, call, scalar)}, compile));
    }
    // It is short, so it gets several tries.
    for (int i = 0; i < 3; ++i)
      out.push_back(timed("std", std::vector<std::string>{standard_file}, compile));
    return out;
  };
  add_row({"compile/" + header, prepare, demand::none, 1});
}

[[maybe_unused]] const bool registered = [] {
  add("query/intersects", "intersects(a, b)");
  add("query/raycast", "raycast(r, a)");
  add("query/contains", "contains(a, b)");
  add("query/distance", "distance(a, b)");
  add("query/contact", "contact(a, b)");
  add("query/sweep", "sweep(b, v, a)");
  add("graze", "intersects(a, b)");
  return true;
}();

}  // namespace
}  // namespace bench
