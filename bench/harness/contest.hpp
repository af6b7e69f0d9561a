// A contest is one query on one pair of shapes. It has a row for each workload, with an entry from
// each contender that has offered one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "figure.hpp"
#include "row.hpp"

namespace bench {

enum class query : unsigned char {
  intersects,
  contact,
  separation,
  manifold,
  /// `manifold` with a warm start.
  warm,
  distance,
  sweep,
  raycast,
  contains,
  advance
};

struct contest {
  std::string group;
  query asks{};
  kind a{}, b{};
  /// Whether it runs on boxes at rest, in place of the workloads that suit any pair.
  bool piled = false;

  /// As `solid/contact/obb-ball`.
  [[nodiscard]] std::string name() const;
};

/// Whether the pair can meet face to face, where one point is no manifold.
inline bool has_two_faces(const contest& in) {
  const auto is_round = [](kind what) {
    return what == kind::ball || what == kind::capsule || what == kind::cylinder;
  };
  return !is_round(in.a) && !is_round(in.b);
}

/// It adds its entries for these cases, or none if it has no such query or pair.
using contender = std::function<void(const contest&, const trials&, entries&)>;

using entrant = entry (*)(const trials&);

/// Enters one of graze's scalars, or a textbook function, in a contest. The first judges the rest.
void enter(const contest& in, const char* name, entrant make);

/// Enters another library in every contest of some groups.
void enter_peer(const std::vector<std::string>& groups, const contender& peer);

}  // namespace bench
