#include "table/table.hpp"

#include "data/text.hpp"

#include <graze/scalar/fixed.hpp>
#include <graze/scalar/ladder.hpp>
#include <graze/scalar/plain.hpp>

#include <algorithm>
#include <utility>

namespace graze {
class rational;
}

namespace graze::harness {
namespace {

/// `name` is the C++ one, between spaces.
constexpr bool is_built(std::string_view name) {
  return std::string_view{" " GRAZE_TABLE_SCALARS " "}.find(name) != std::string_view::npos;
}

template <class S, bool Built>
void add_scalar(std::vector<scalar>& all, std::string name, const format& numbers) {
  if constexpr (Built) {
    all.push_back({std::move(name),
                   numbers,
                   make_table<S, d2>(),
                   make_table<S, d3>(),
                   {make_compound_table<S, d2>(), make_compound_table<S, d3>()},
                   {make_workshop<S, d2>(), make_workshop<S, d3>()}});
  }
}

/// Enough to tell overloads apart.
bool suits(const value& given, const schema& wanted) {
  switch (wanted.type) {
    case schema::kind::number:
      return given.is(value::kind::word) || given.is(value::kind::number);
    case schema::kind::record:
      return given.is(value::kind::record) && given.text() == wanted.name;
    case schema::kind::any_shape:
      return given.is(value::kind::record) || given.is(value::kind::built);
    default:
      return given.is(value::kind::list);
  }
}

std::string describe(const schema& type) {
  switch (type.type) {
    case schema::kind::number:
      return "number";
    case schema::kind::vector:
      return std::to_string(type.size) + "D vector";
    case schema::kind::rotation:
      return "rotation";
    case schema::kind::list:
      return "list of " + describe(type.parts.front()) + 's';
    case schema::kind::record:
      return type.name;
    case schema::kind::any_shape:
      break;
  }
  return "shape";
}

std::string signatures(const table& queries, const std::string& name) {
  std::string out;
  for (const entry& overload : queries) {
    if (overload.name != name) continue;
    out += out.empty() ? "(" : " or (";
    for (const schema& type : overload.parameters) {
      out += (out.back() == '(' ? "" : ", ") + describe(type);
    }
    out += ')';
  }
  return out;
}

const entry& resolve(const scalar& in, const request& asked) {
  const table& queries = in.queries(asked.dimension);
  const table& compounds = in.compounds.at(asked.dimension - 2);
  for (const table* part : {&compounds, &queries}) {
    for (const entry& overload : *part) {
      if (overload.name == asked.query &&
          std::ranges::equal(asked.args.items(), overload.parameters, suits)) {
        return overload;
      }
    }
  }
  for (const table* part : {&queries, &compounds}) {
    if (const std::string known = signatures(*part, asked.query); !known.empty()) {
      throw input_error{"wrong arguments: " + asked.query + " takes " + known};
    }
  }
  if (signatures(scalars().front().flat, asked.query).empty()) {
    throw input_error{"unknown query " + in_quotes(asked.query)};
  }
  throw input_error{"there is no " + std::to_string(asked.dimension) + "D " + asked.query +
                    " for " + in.name};
}

void scale_remainders(value& tree, const exact& unit) {
  if (const value* remainder = tree.find("remainder")) {
    value scaled = *remainder;
    for (value& x : scaled.items()) x = value::number(x.number() * unit);
    tree.set("remainder", std::move(scaled));
  }
  for (value& item : tree.items()) scale_remainders(item, unit);
}

}  // namespace

request widened(request asked, const format& numbers) {
  if (numbers.is_fixed()) scale_remainders(asked.args, numbers.step(0));
  return asked;
}

request scalar::prepare(const std::string& query, const value& args) const {
  const std::size_t found = dimension_in(args);
  if (found == 1 || found > 3) {
    throw input_error{"a vector has 2 or 3 coordinates, not " + std::to_string(found)};
  }
  request out{query, args, found == 0 ? 2 : found};
  const entry& overload = resolve(*this, out);
  for (std::size_t i = 0; i < args.size(); ++i) {
    out.args[i] = conform(args[i], overload.parameters[i], numbers, out.dimension,
                          "args[" + std::to_string(i) + ']');
  }
  return out;
}

const entry& scalar::overload_for(const request& asked) const { return resolve(*this, asked); }

value scalar::answer(const request& asked) const {
  try {
    return resolve(*this, asked).call(asked);
  } catch (const error& refusal) {
    return value::error(refusal.what());
  }
}

const std::vector<scalar>& scalars() {
  static const std::vector<scalar> built = [] {
    const format q32 = format::fixed_point(32, 32);
    const format single = format::floating_point(24, 128);
    std::vector<scalar> all;
    add_scalar<fixed64, is_built(" fixed64 ")>(all, "fixed64", q32);
    add_scalar<fixed32, is_built(" fixed32 ")>(all, "fixed32", format::fixed_point(16, 16));
    add_scalar<float, is_built(" float ")>(all, "float", single);
    add_scalar<double, is_built(" double ")>(all, "double", format::floating_point(53, 1024));
    add_scalar<rational, is_built(" rational ")>(all, "rational", format::fractions(128));
    add_scalar<plain<fixed64>, is_built(" plain<fixed64> ")>(all, "plain-fixed64", q32);
    add_scalar<plain<float>, is_built(" plain<float> ")>(all, "plain-float", single);
    return all;
  }();
  return built;
}

void require_scalar_name(std::string_view name) {
  constexpr std::array<std::string_view, 7> names{
      "fixed64", "fixed32", "float", "double", "rational", "plain-fixed64", "plain-float"};
  if (std::ranges::count(names, name) == 0) throw input_error{"unknown scalar " + in_quotes(name)};
}

const scalar& scalar_named(std::string_view name) {
  require_scalar_name(name);
  const auto found = std::ranges::find(scalars(), name, &scalar::name);
  if (found == scalars().end()) throw input_error{"this build leaves out " + in_quotes(name)};
  return *found;
}

std::size_t escalation_count() { return detail::escalations; }

}  // namespace graze::harness
