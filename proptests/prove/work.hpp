// A campaign as numbered pieces of work, each of which depends only on its number and the settings.
#pragma once

#include "prove/report.hpp"
#include "table/table.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>

namespace graze::harness {

struct work {
  std::uint64_t units = 0;
  /// Adds what it finds to the report. Several threads may call it at once.
  std::function<void(std::uint64_t unit, proof& out)> run;
};

using row_test = std::function<bool(const row_name&)>;

/// The rows that the settings ask for. Throws `input_error` if the filter is malformed.
row_test rows_wanted(const settings& asked);

/// Generated scenes over the pair table. `guide` is an exact scalar with the values of `in`.
work table_work(const settings& asked, const scalar& in, const scalar& guide);

/// Every input of the 2D closed forms in fixed<2, F>. Each F has a source file's instance.
template <int F>
work exhaustive_work(const row_test& wanted);
template <>
work exhaustive_work<0>(const row_test& wanted);
template <>
work exhaustive_work<1>(const row_test& wanted);

struct schedule {
  std::uint64_t shard = 1;
  std::size_t jobs = 1;
  /// Takes no more work once there is a disagreement.
  bool fail_fast = false;
  std::ostream* progress = nullptr;
};

/// Does the shard's part of the work, and shrinks what it finds.
proof carry_out(const settings& asked, const work& all, const schedule& how);

/// The same for the work that the settings describe. Throws `input_error`.
proof prove(const settings& asked, const schedule& how);

}  // namespace graze::harness
