// What a campaign found. The reports of its shards add up to the report of the whole.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace graze::harness {

/// With a shard's number, these fix every case.
struct settings {
  /// A scalar of the table or, if `exhaustive`, a tiny format.
  std::string scalar = "fixed64";
  bool exhaustive = false;
  std::string filter;
  bool decisions_only = false;
  /// Scenes per pair.
  std::uint64_t cases = 9;
  std::uint64_t seed = 1;
  std::uint64_t shards = 1;
  /// Places near each scene at which `rational` is asked too. With none, the scene has a walk.
  std::uint64_t nearby = 0;

  friend bool operator==(const settings&, const settings&) = default;
};

struct row_name {
  std::string query;
  std::size_t dimension = 0;
  std::string a;
  std::string b;

  /// What a filter is matched with: "intersects/3d/ball/obb".
  [[nodiscard]] std::string path() const;
  friend auto operator<=>(const row_name&, const row_name&) = default;
};

struct counts {
  std::uint64_t cases = 0;
  std::uint64_t hits = 0;
  /// Cases whose shapes intersect and do not penetrate.
  std::uint64_t touches = 0;
  /// The stage that decided.
  std::uint64_t filter = 0;
  std::uint64_t exact = 0;
  /// Cases whose true answer follows from those of their neighbours on a line.
  std::uint64_t bracketed = 0;
  std::uint64_t disagreements = 0;

  void add(bool hit, bool touch, bool by_filter) {
    ++cases;
    hits += hit ? 1 : 0;
    touches += touch ? 1 : 0;
    ++(by_filter ? filter : exact);
  }

  counts& operator+=(const counts& more);
  friend bool operator==(const counts&, const counts&) = default;
};

/// Answers that were compared with what `rational` gave for the very same arguments.
struct comparisons {
  std::uint64_t decisions = 0;
  /// Only those with a number in them: no miss and no error.
  std::uint64_t measurements = 0;

  comparisons& operator+=(const comparisons& more);
};

struct finding {
  /// The piece of work that found it. The earliest is kept, however the work was shared out.
  std::uint64_t unit = 0;
  /// The row and the rule, then lines for replay with the answers that they gave.
  std::string description;
  /// Gives the description of a smaller case. It is slow, so it waits for the end of the run.
  std::function<std::string()> shrink{};
};

struct proof {
  settings asked;
  /// From 1.
  std::uint64_t shard = 1;
  std::map<row_name, counts> rows{};
  /// For each regime.
  std::map<std::string, comparisons> compared{};
  /// One for each query that had a disagreement.
  std::map<std::string, finding> findings{};
  /// The processor's time, summed over jobs and shards.
  double seconds = 0;

  void keep(const std::string& query, finding found);
  void absorb(const proof& more);
  [[nodiscard]] counts total() const;
};

/// Whether the query's answer is a choice and not a measurement.
bool is_decision(std::string_view query);

/// Throws `input_error` unless they are each of one campaign's shards, once.
proof merged(const std::vector<proof>& shards);

/// A row for each query and pair unless `brief`, one for each query, the findings and a verdict.
void print(const proof& done, bool brief, std::ostream& out);

std::string to_json(const proof& done);

/// Throws `input_error`.
proof proof_from_json(const std::string& text);

}  // namespace graze::harness
