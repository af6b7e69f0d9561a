// A point or an edge that lands on a seam may penetrate the piece on one side of it, and only touch
// the other. A strict sweep then sees the false normals of the first. The piece that it only
// touches has the true one, which is less opposed to the motion and is a normal of both.
#pragma once

#include <graze/query/compound/first_piece.hpp>
#include <graze/query/compound/meeting_plane.hpp>
#include <graze/query/compound/obstacles.hpp>

#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class true_normal {
  using piece = core<S, D>;

 public:
  /// For the pair that penetrates first, whose cores must outlive it.
  true_normal(const core_pair<S, D>& cores, const simplex_pair& members)
      : cores_(cores), members_(members), best_cores_(cores), best_members_(members) {}
  true_normal(const true_normal&) = delete;
  true_normal& operator=(const true_normal&) = delete;
  ~true_normal() = default;

  /// Tries the target's pieces in the window in place of the pair's own, and those of a compound
  /// mover next to its own.
  GRAZE_NOINLINE void look_among(const obstacle_list<S, D>& target,
                                 const std::optional<aabb<S, D>>& window,
                                 const obstacle_list<S, D>* mover = nullptr) {
    // A rounded shape has one normal at each point. The rim of a curved one keeps its own.
    if (cores_.rounded() || cores_.curves() != nullptr) return;
    const auto any = [&](const auto& test) {
      return (mover != nullptr && mover->any({as_window(core_bounds(*cores_.a))},
                                             [&](const piece& own) { return test(own, 0); })) ||
             target.any({window}, [&](const piece& other) { return test(other, 1); });
    };
    if (any_across_plane(cores_, members_, any))
      any([&](const piece& other, int side) { return offer(other, side), false; });
  }

  /// Tries one piece in place of the pair's own on that side.
  GRAZE_NOINLINE void offer(const piece& other, int side) {
    const core_pair<S, D> pair = with(other, side);
    if (pair.rounded() || pair.curves() != nullptr) return;
    const auto met = first_meeting(pair, false, true);
    if (!met) return;
    std::optional<simplex_pair> at = met->members;
    if (met->from_start) {
      // It may have arrived just now, which the whole line of the motion tells.
      if (lateness(cores_, members_, 0) != 0) return;
      at = face_in_path(pair, false);
      if (!at || !find_first(pair, -1, *at)) return;
    }
    if (!is_less_opposed(pair, *at, best_cores_, best_members_) ||
        compare_times(pair, *at, cores_, members_) != 0 ||
        !at_arrival(pair, *at,
                    [&](const auto& to) { return stays_behind(to, cores_[side], side); }))
      return;
    best_ = other;
    best_cores_ = with(best_, side);
    best_members_ = *at;
    normal_ = at_arrival(pair, *at, [](const auto& to) { return normal_at(to); });
  }

  /// None if the pair's own is true.
  [[nodiscard]] const std::optional<vec<S, D>>& found() const { return normal_; }

 private:
  [[nodiscard]] core_pair<S, D> with(const piece& other, int side) const {
    return {side == 0 ? &other : cores_.a, side == 0 ? cores_.b : &other, cores_.motion};
  }

  core_pair<S, D> cores_;
  simplex_pair members_;
  piece best_;
  core_pair<S, D> best_cores_;
  simplex_pair best_members_;
  std::optional<vec<S, D>> normal_;
};

}  // namespace GRAZE_PER_TARGET::detail
