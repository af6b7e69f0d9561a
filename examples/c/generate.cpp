// Writes what follows from the table of calls and the field lists into a folder: graze.h, the
// exports of each scalar and dimension, and a schema in JSON for bindings in other languages.
#include "layout.hpp"
#include "vocabulary.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace graze::c {
namespace {

using std::string;

struct member {
  string name;
  string type;
  /// An enumerator's value, or a shape's number.
  int number = 0;
  /// A parameter that may be null.
  bool is_optional = false;
};

struct type {
  string name;
  /// "primitive", "enum", "record", "tuple", "array", "list", "optional" or "shape".
  string kind;
  std::vector<member> members{};
  std::size_t count = 0;
  std::size_t size = 0;
  /// What its JSON has as its "type".
  string tag{};
};

struct call {
  string name;
  string result;
  std::vector<member> parameters;
};

/// Each type comes after those that it holds by value.
struct schema {
  std::size_t dimension = 0;
  std::vector<type> types{};
  std::vector<call> calls{};

  [[nodiscard]] const type* find(const string& name) const {
    const auto found = std::ranges::find(types, name, &type::name);
    return found == types.end() ? nullptr : &*found;
  }

  string keep(const type& made) {
    const type* known = find(made.name);
    if (known == nullptr) {
      types.push_back(made);
    } else if (!std::ranges::equal(known->members, made.members, {}, &member::type,
                                   &member::type)) {
      throw std::logic_error{"two types are called " + made.name};
    }
    return made.name;
  }

  template <class T>
  string name_of() {
    constexpr io::kind found = io::kind_of<T>;
    if constexpr (Erased<T>) {
      return "shape";
    } else if constexpr (std::same_as<T, nothing>) {
      return "";
    } else if constexpr (std::is_pointer_v<T>) {
      return keep({"handle", "primitive"});
    } else if constexpr (found == io::kind::flag || found == io::kind::scalar) {
      return keep({found == io::kind::flag ? "bool" : "scalar", "primitive"});
    } else if constexpr (found == io::kind::text) {
      return keep({"text", "primitive"});
    } else if constexpr (found == io::kind::whole) {
      const string bits = std::to_string(8 * sizeof(c_whole<T>));
      return keep({(std::is_signed_v<T> ? "int" : "uint") + bits, "primitive"});
    } else if constexpr (found == io::kind::word) {
      type out{enum_name(T{}), "enum"};
      for (const auto& [value, name] : description<T>::names) {
        out.members.push_back({name, "", static_cast<int>(value)});
      }
      return keep(out);
    } else if constexpr (found == io::kind::list && io::FixedLength<T>) {
      const string item = name_of<io::item_type<T>>();
      constexpr std::size_t count = std::tuple_size_v<T>;
      return keep({item + "_x" + std::to_string(count), "array", {{"at", item}}, count});
    } else if constexpr (found == io::kind::list) {
      const string item = name_of<io::item_type<T>>();
      return keep({item + "_list", "list", {{"items", item}}});
    } else if constexpr (found == io::kind::maybe) {
      const string held = name_of<io::held_type<T>>();
      return keep({"optional_" + held, "optional", {{"value", held}}, 0, layout<T>.size});
    } else {
      type out{description<T>::name, io::Positional<T> ? "tuple" : "record", {}, 0, layout<T>.size};
      io::apply_fields<T>([&]<class... Field>(Field... f) {
        (out.members.push_back({f.name, name_of<io::field_type<T, Field>>()}), ...);
      });
      if (io::Tagged<T>) out.tag = out.name;
      if constexpr (Spatial<T>) {
        constexpr std::size_t own = dimension_of<T>::size;
        if (own != dimension) out.name += std::to_string(own);
      }
      if (out.name == "point_pair" && out.members[0].type == "anchor") out.name = "anchor_pair";
      if (out.name == "measured" && out.members[0].type == "vec") out.name = "measured_vec";
      return keep(out);
    }
  }

  template <class... T>
  void add_shapes(type_list<T...> all, std::size_t size) {
    type out{"shape", "shape", {}, 0, size};
    any_kind(all, [&]<class Kind>(int number) {
      out.members.push_back({description<Kind>::name, name_of<Kind>(), number});
      return false;
    });
    keep(out);
  }

  /// `text` is the parameter list as the table has it.
  template <class Answer, class... Parameter>
  void add_call(const char* name, Answer (*)(Parameter...), const string& text) {
    call out{name, name_of<Answer>(), {parameter<Parameter>()...}};
    std::size_t end = 0;
    for (member& one : out.parameters) {
      end = text.find_first_of(",)", end + 1);
      const std::size_t start = text.rfind(' ', end) + 1;
      one.name = text.substr(start, end - start);
    }
    calls.push_back(out);
  }

 private:
  template <class T>
  member parameter() {
    if constexpr (io::is_instance<T, std::optional>) {
      return {"", name_of<io::held_type<T>>(), 0, true};
    } else if constexpr (std::is_reference_v<T>) {
      return {"", name_of<void*>()};
    } else {
      return {"", name_of<T>()};
    }
  }

  static string enum_name(containment) { return "containment"; }
  static string enum_name(plane_side) { return "plane_side"; }
  static string enum_name(facing) { return "facing"; }
  static string enum_name(euler_order) { return "euler_order"; }
  static string enum_name(svg_form) { return "svg_form"; }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GRAZE_CALL(name, answer, parameters, ...) \
  out.add_call(#name, static_cast<answer(*) parameters>(nullptr), #parameters);
// NOLINTEND(bugprone-macro-parentheses)

// The scalars have the same size, so one stands for both.
struct flat : vocabulary<fixed64, d2> {
  static schema describe() {
    schema out{2};
    out.add_shapes(kinds<S, D>{}, layout<shape>.size);
#define GRAZE_C_DIMENSION 2
#include "calls.inc"
#undef GRAZE_C_DIMENSION
    return out;
  }
};

struct spatial : vocabulary<fixed64, d3> {
  static schema describe() {
    schema out{3};
    out.add_shapes(kinds<S, D>{}, layout<shape>.size);
#define GRAZE_C_DIMENSION 3
#include "calls.inc"
    return out;
  }
};

string upper(string text) {
  for (char& c : text) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return text;
}

/// The C text for one scalar and dimension.
class c_writer {
 public:
  c_writer(const schema& all, const string& scalar)
      : all_(&all),
        scalar_(scalar == "fixed64" ? "graze_fixed64" : scalar),
        prefix_("graze_" + scalar + '_' + std::to_string(all.dimension) + "d_") {}

  void declare(std::ostream& out) const {
    out << "\n/* " << prefix_ << " */\n\n";
    for (const string name : {"handle", "shape"}) {
      out << "typedef struct " << prefix_ << name << "_t " << prefix_ << name << "_t;\n";
    }
    for (const type& one : all_->types) define(out, one);
    out << "\nGRAZE_API " << destroy() << ";\n";
    for (const call& one : all_->calls) out << "GRAZE_API " << signature(one) << ";\n";
  }

  void implement(std::ostream& out) const {
    for (const type& one : all_->types) {
      if (one.size != 0) {
        out << "static_assert(sizeof(void*) != " << sizeof(void*) << " || sizeof("
            << spelled(one.name) << ") == " << one.size << ");\n";
      }
    }
    out << "static_assert(sizeof(" << spelled("shape")
        << ") == graze::c::layout<calls::shape>.size);\n";
    out << destroy() << " { delete reinterpret_cast<calls::kept*>(handle); }\n";
    for (const call& one : all_->calls) {
      out << signature(one) << " {\n  return guarded(calls::call_" << one.name << ", "
          << (one.result.empty() ? "nullptr" : "out");
      for (const member& given : one.parameters) {
        out << ", static_cast<const void*>(" << (is_by_value(given) ? "&" : "") << given.name
            << ')';
      }
      out << ");\n}\n";
    }
  }

 private:
  [[nodiscard]] string spelled(const string& name) const {
    if (name == "scalar") return scalar_;
    if (name == "bool") return name;
    if (name == "text") return "const char*";
    if (name == "handle") return prefix_ + "handle_t*";
    return (name != "shape" && all_->find(name)->kind == "primitive" ? "" : prefix_) + name + "_t";
  }

  [[nodiscard]] bool is_by_value(const member& given) const {
    const string& kind = all_->find(given.type)->kind;
    return !given.is_optional && given.type != "handle" && (kind == "primitive" || kind == "enum");
  }

  [[nodiscard]] string destroy() const {
    return "void " + prefix_ + "destroy(" + spelled("handle") + " handle)";
  }

  [[nodiscard]] string signature(const call& one) const {
    string list;
    for (const member& given : one.parameters) {
      const bool is_plain = is_by_value(given) || given.type == "handle";
      list += (is_plain ? spelled(given.type) : "const " + spelled(given.type) + '*') + ' ';
      list += given.name + (given.is_optional ? " /* or NULL */, " : ", ");
    }
    if (!one.result.empty()) list += spelled(one.result) + "* out, ";
    return "graze_status " + prefix_ + one.name + '(' + list.substr(0, list.size() - 2) + ')';
  }

  void define(std::ostream& out, const type& one) const {
    if (one.kind == "primitive") return;
    const string name = spelled(one.name);
    if (one.kind == "enum") {
      out << "typedef int32_t " << name << ";\nenum {\n";
      for (const member& m : one.members) {
        out << "  " << upper(prefix_ + one.name + '_' + m.name) << " = " << m.number << ",\n";
      }
      out << "};\n";
    } else if (one.kind == "shape") {
      out << "enum {\n  " << upper(prefix_) << "HANDLE = " << handle_kind << ",\n";
      for (const member& m : one.members) {
        out << "  " << upper(prefix_ + m.name) << " = " << m.number << ",\n";
      }
      out << "};\nstruct " << name << " {\n  int32_t type;\n  union {\n    const "
          << spelled("handle") << " handle;\n";
      for (const member& m : one.members)
        out << "    " << spelled(m.type) << ' ' << m.name << ";\n";
      out << "  } as;\n};\n";
    } else {
      out << "typedef struct { " << (one.kind == "optional" ? "bool has_value; " : "");
      for (const member& m : one.members) {
        const bool points = one.kind == "list" || m.type == "shape";
        out << (points ? "const " + spelled(m.type) + '*' : spelled(m.type)) << ' ' << m.name;
        out << (one.kind == "array" ? '[' + std::to_string(one.count) + "]; " : "; ");
      }
      out << (one.kind == "list" ? "size_t count; " : "") << "} " << name << ";\n";
    }
  }

  const schema* all_;
  string scalar_;
  string prefix_;
};

void write_members(std::ostream& out, const std::vector<member>& members) {
  out << '[';
  for (const member& m : members) {
    out << (&m == members.data() ? "" : ",") << R"({"name":")" << m.name << R"(","type":")"
        << m.type << R"(","number":)" << m.number << R"(,"optional":)" << std::boolalpha
        << m.is_optional << '}';
  }
  out << "]}";
}

void write_schema(std::ostream& out, const schema& all) {
  out << R"({"dimension":)" << all.dimension << R"(,"types":[)";
  for (const type& one : all.types) {
    out << (&one == all.types.data() ? "\n" : ",\n") << R"({"name":")" << one.name
        << R"(","kind":")" << one.kind << R"(","tag":")" << one.tag << R"(","count":)" << one.count
        << R"(,"members":)";
    write_members(out, one.members);
  }
  out << R"(],"calls":[)";
  for (const call& one : all.calls) {
    out << (&one == all.calls.data() ? "\n" : ",\n") << R"({"name":")" << one.name
        << R"(","result":")" << one.result << R"(","parameters":)";
    write_members(out, one.parameters);
  }
  out << "]}\n";
}

constexpr const char* preamble = R"(/* graze's C interface. The build writes this file.
 *
 * Each function is the C++ one of the same name, after a prefix for the scalar and dimension. It
 * returns GRAZE_OK and fills `out`, or returns an error and changes nothing. The lists, texts and
 * inner shapes of a result last until the same thread's next call has read its arguments. */
#ifndef GRAZE_H
#define GRAZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GRAZE_C_BUILDING)
#define GRAZE_API __declspec(dllexport)
#elif defined(_WIN32)
#define GRAZE_API __declspec(dllimport)
#else
#define GRAZE_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A number times 2^32. */
typedef int64_t graze_fixed64;
#define GRAZE_FIXED64_ONE INT64_C(0x100000000)

typedef int32_t graze_status;

/* The error's name, a colon and its cause. The text is never freed. */
GRAZE_API const char* graze_message(graze_status status);

enum {
  GRAZE_OUT_OF_MEMORY = -1,
  GRAZE_OK = 0,
)";

/// A file that would not change keeps its time, so that nothing is compiled again.
void publish(const string& path, const std::ostringstream& text) {
  std::ostringstream old;
  old << std::ifstream{path}.rdbuf();
  if (old.str() == text.str()) return;
  if (!(std::ofstream{path} << text.str() << std::flush)) {
    throw std::runtime_error{path + " cannot be written"};
  }
}

void generate(const string& folder) {
  std::ostringstream header;
  header << preamble;
  for (int code = 1; code < 256; ++code) {
    const string text = message(static_cast<errc>(code));
    if (text.find(':') == string::npos) continue;
    header << "  GRAZE_" << upper(text.substr(0, text.find(':'))) << " = " << code << ",\n";
  }
  header << "};\n";
  for (const schema& all : {flat::describe(), spatial::describe()}) {
    const string space = std::to_string(all.dimension) + 'd';
    for (const string scalar : {"fixed64", "double"}) {
      std::ostringstream exports;
      const c_writer text{all, scalar};
      text.declare(header);
      text.implement(exports);
      publish((folder + '/').append(scalar).append("_").append(space).append(".inc"), exports);
    }
    std::ostringstream json;
    write_schema(json, all);
    publish((folder + "/schema_").append(space).append(".json"), json);
  }
  header << "\n#ifdef __cplusplus\n}\n#endif\n#endif\n";
  publish(folder + "/graze.h", header);
}

}  // namespace
}  // namespace graze::c

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument{"name the folder to write to"};
    graze::c::generate(argv[1]);
  } catch (const std::exception& problem) {
    std::cerr << "graze_c_generate: " << problem.what() << '\n';
    return 1;
  }
}
