// A compound on the move: each of its pieces is a moving shape, and all have one displacement.
#pragma once

#include <graze/query/compound/obstacles.hpp>
#include <graze/query/move/stance.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class moving_parts {
  using piece = core<S, D>;
  using box = aabb<S, D>;

 public:
  using scalar = S;
  using dimension = D;

  /// The compound must outlive it.
  GRAZE_NOINLINE explicit moving_parts(const obstacle_list<S, D>& all) : all_(all) {
    all.any({}, [&](const piece& given) {
      std::optional<movable<S, D>> spare;
      const auto& own =
          (count_ < ready_.size() ? ready_[count_] : spare).emplace(given, count_ + 1);
      const auto ends = stored_ends(own.shape);
      const auto round = own.box_round(own.shape);
      const box stored = box::from_min_max(ends[0], ends[1]);
      places_ = count_++ == 0 ? stored : merge(places_, stored);
      if (round) box_ = box_ ? merge(*box_, *round) : *round;
      is_bounded_ = is_bounded_ && given.direction_count == 0;
      may_collapse_ = may_collapse_ || (!own.is_rigid() && given.curves != nullptr);
      return false;
    });
    listed_ = std::min(count_, ready_.size());
  }

  [[nodiscard]] const obstacle_list<S, D>& pieces() const { return all_; }
  [[nodiscard]] bool is_bounded() const { return is_bounded_; }
  /// Rounding may leave one of its cylinders or cones no length.
  [[nodiscard]] bool may_collapse() const { return may_collapse_; }

  /// What stands for them all: the box round their stored places, which leaves the range and
  /// rounds just as they do.
  [[nodiscard]] movable<S, D> whole() const {
    return {places_.core(), is_bounded_ ? box_ : std::nullopt, *this};
  }

  /// Where there are too many to keep them all ready, keeps those that are near something while
  /// the whole stays in a window. That changes no answer.
  template <class Near>
  GRAZE_NOINLINE void focus(const box& window, const Near& is_near) const {
    if (count_ <= ready_.size()) return;
    std::size_t kept = 0;
    listed_ = 0;
    all_.any({}, [&](const piece& given) {
      if (is_near(ready_[kept].emplace(given, ++listed_))) ++kept;
      return kept == ready_.size();
    });
    if (kept < ready_.size()) ready_[kept].reset();
    focus_ = window;
  }

  /// Whether `test(movable)` holds for one. Those that meet nothing while the whole stays in
  /// `window` may be left out.
  template <class Test>
  GRAZE_NOINLINE bool any(const std::optional<box>& window, const Test& test) const {
    const bool is_ready = !focus_ || (window && merge(*window, *focus_) == *focus_);
    for (std::size_t i = 0; is_ready && i < ready_.size() && ready_[i]; ++i) {
      if (test(*ready_[i])) return true;
    }
    const std::size_t done = is_ready ? listed_ : 0;
    std::size_t number = 0;
    return count_ > done && all_.any({}, [&](const piece& given) {
      return ++number > done && test(movable<S, D>{given, number});
    });
  }

 private:
  obstacle_list<S, D> all_;
  /// Of the first `listed_` pieces, all or those in focus. The others are prepared at each visit.
  mutable std::array<std::optional<movable<S, D>>, 24> ready_;
  mutable std::size_t listed_ = 0;
  mutable std::optional<box> focus_;
  std::size_t count_ = 0;
  box places_ = box::from_min_max({}, {});
  std::optional<box> box_;
  bool is_bounded_ = true;
  bool may_collapse_ = false;
};

/// What a `mover` is made from, and must not outlive.
template <Movable A>
decltype(auto) moving_form(const A& a) {
  if constexpr (Shape<A>) {
    return a;
  } else {
    using S = scalar_of<A>;
    return moving_parts<S, dimension_of<A>>{obstacle_list<S, dimension_of<A>>{a}};
  }
}

}  // namespace GRAZE_PER_TARGET::detail
