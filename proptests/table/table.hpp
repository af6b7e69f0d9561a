// Every query behind one untyped call, compiled once per scalar and dimension.
#pragma once

#include "data/format.hpp"
#include "data/value.hpp"
#include "table/schema.hpp"

#include <array>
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

/// Builds a shape once for many queries, which then need not read it.
struct workshop {
  /// Throws `input_error` if the factory refuses.
  value (*build)(const value& shape);
  /// `translated`, or null if that leaves the range.
  value (*translate)(const value& built, const value& offset);
  value (*spell)(const value& built);
};

struct scalar {
  std::string name;
  format numbers;
  table flat;
  table spatial;
  /// For 2D and for 3D: the queries that cases reach, but generated scenes do not.
  std::array<table, 2> compounds;
  /// For 2D and for 3D.
  std::array<workshop, 2> workshops;

  [[nodiscard]] const table& queries(std::size_t dimension) const {
    return dimension == 2 ? flat : spatial;
  }

  [[nodiscard]] const workshop& shop(std::size_t dimension) const {
    return workshops.at(dimension - 2);
  }

  /// A request from parsed JSON. Throws `input_error`.
  [[nodiscard]] request prepare(const std::string& query, const value& args) const;

  /// Throws `input_error` if there is none.
  [[nodiscard]] const entry& overload_for(const request& asked) const;

  /// The answer, or the query's own error. Throws `input_error` if a factory refuses an argument.
  [[nodiscard]] value answer(const request& asked) const;
};

/// Those that the CMake variable GRAZE_TABLE_SCALARS lists: all, unless a build needs only some.
const std::vector<scalar>& scalars();

/// Throws `input_error` if no build has such a scalar.
void require_scalar_name(std::string_view name);

/// Throws `input_error` if this build has no such scalar.
const scalar& scalar_named(std::string_view name);

/// The same geometry for `rational`, whose anchors count their remainders in whole units.
request widened(request asked, const format& numbers);

/// How many formulas the filter has passed on so far in this thread.
std::size_t escalation_count();

/// Defined in table/queries.hpp, and instantiated in a source file for each.
template <class S, class D>
table make_table();

template <class S, class D>
workshop make_workshop();

/// The same, in table/compounds.hpp.
template <class S, class D>
table make_compound_table();

}  // namespace graze::harness
