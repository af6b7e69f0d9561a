// Every query behind one untyped call, compiled once per scalar and dimension.
#pragma once

#include "data/format.hpp"
#include "data/value.hpp"
#include "table/schema.hpp"

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace graze::harness {

struct request {
  std::string query;
  /// A list.
  value args;
  std::size_t dimension = 2;
  /// Takes the general algorithm even where the pair has a closed form.
  bool general = false;
};

/// One overload of a query.
struct entry {
  std::string name;
  std::vector<schema> parameters;
  std::function<value(const request&)> call;
};

using table = std::vector<entry>;

struct scalar {
  std::string name;
  format numbers;
  table flat;
  table spatial;
  /// For 2D shapes that are not convex. Cases reach these, but generated scenes do not.
  table compounds;

  [[nodiscard]] const table& queries(std::size_t dimension) const {
    return dimension == 2 ? flat : spatial;
  }

  /// A request from parsed JSON. Throws `input_error`.
  [[nodiscard]] request prepare(const std::string& query, const value& args) const;

  /// The answer, or the query's own error. Throws `input_error` if a factory refuses an argument.
  [[nodiscard]] value answer(const request& asked) const;
};

const std::vector<scalar>& scalars();

/// Throws `input_error` if there is no such scalar.
const scalar& scalar_named(std::string_view name);

/// How many formulas the filter has passed on so far in this thread.
std::size_t escalation_count();

/// Defined in table/queries.hpp, and instantiated in a source file for each.
template <class S, class D>
table make_table();

/// The same, in table/compounds.hpp.
template <class S, class D>
table make_compound_table();

}  // namespace graze::harness
