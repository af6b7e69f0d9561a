// The cases of a contest. Each workload is made in one way for every pair.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "contest.hpp"

namespace bench {

enum class workload : unsigned char {
  /// Random poses, spread so that about half hit.
  general,
  /// Exact ties, with every face and axis along the coordinate axes.
  resting,
  /// Exact ties on a slope.
  tilted,
  /// A move of 2^-20 changes the answer. That is `float`'s last bit where they stand.
  near,
  /// Sizes from 2^-12 to 2^26, at up to 2^30 from zero.
  range,
  /// Boxes that a solver has brought to rest.
  pyramid,
  heap,
  /// Boxes face to face: without a rotation, with the same one, or equal and squarely stacked.
  unrotated,
  rotated,
  stacked,
  /// A cylinder a hair deep in a face: on its cap, on its side, or on its side on a slope. Half of
  /// them are tilted by up to 2^-14.
  standing,
  lying,
  rolling
};

using workload_list = std::array<std::pair<workload, const char*>, 5>;

inline constexpr workload_list workloads{{{workload::general, "general"},
                                          {workload::resting, "resting"},
                                          {workload::tilted, "tilted"},
                                          {workload::near, "near"},
                                          {workload::range, "range"}}};

inline constexpr workload_list pile_workloads{{{workload::pyramid, "pyramid"},
                                               {workload::heap, "heap"},
                                               {workload::unrotated, "unrotated"},
                                               {workload::rotated, "rotated"},
                                               {workload::stacked, "stacked"}}};

inline constexpr std::array<std::pair<workload, const char*>, 3> cylinder_workloads{
    {{workload::standing, "standing"}, {workload::lying, "lying"}, {workload::rolling, "rolling"}}};

/// Which cases are hits, exactly.
using oracle = std::function<std::vector<bool>(const trials&)>;

/// Two rays in space meet only in a tie.
inline bool never_meet(const contest& in) { return in.a == kind::ray && in.b == kind::ray; }

trials deal(const contest& in, workload load, std::size_t count, const oracle& hits);

}  // namespace bench
