// libfixmath. It has no geometry, so its one decision is a cross product in its arithmetic.
#include <libfixmath/fix16.h>

#include "harness/arithmetic.hpp"

namespace bench {
namespace {

template <class F>
void add(const char* name, F f) {
  arithmetic_peers().emplace(
      name, [f](const std::vector<operands>& cases) { return timed("libfixmath", cases, f); });
}

[[maybe_unused]] const bool registered = [] {
  add("multiply", [](const operands& x) { return from_q16(fix16_mul(x[0], x[1])); });
  add("divide", [](const operands& x) { return from_q16(fix16_div(x[0], x[1])); });
  add("sqrt", [](const operands& x) { return from_q16(fix16_sqrt(x[0])); });
  add("sin", [](const operands& x) { return from_q16(fix16_sin(x[0])); });
  add("atan2", [](const operands& x) { return from_q16(fix16_atan2(x[0], x[1])); });
  add("exp", [](const operands& x) { return from_q16(fix16_exp(x[0])); });
  add("log", [](const operands& x) { return from_q16(fix16_log(x[0])); });
  add("orientation",
      [](const operands& x) { return fix16_mul(x[0], x[3]) > fix16_mul(x[1], x[2]); });
  return true;
}();

}  // namespace
}  // namespace bench
