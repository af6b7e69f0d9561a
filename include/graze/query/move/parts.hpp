// A compound on the move: each of its pieces is a moving shape, and all have one displacement.
#pragma once

#include <graze/query/compound/intersects.hpp>
#include <graze/query/compound/obstacles.hpp>
#include <graze/query/convex/erased_visitor.hpp>
#include <graze/query/move/stance.hpp>
#include <graze/shape/translated.hpp>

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

  using visitor = erased_visitor<obstacle_list<S, D>>;
  /// Shows the visitor a translated copy of the compound, if there is one.
  using translator = void (*)(const void*, const vec<S, D>&, visitor);

  /// The compound must outlive it.
  GRAZE_NOINLINE explicit moving_parts(const obstacle_list<S, D>& all,
                                       const void* compound = nullptr, translator move = nullptr)
      : all_(all), compound_(compound), move_(move) {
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

  /// Whether rounding can move its seams, and `with_stored` shows where to.
  [[nodiscard]] bool has_rounded_seams() const { return move_ != nullptr; }

  /// `visit(pieces)` of the compound as it is stored at a place, unless it cannot be stored there.
  template <class Visit>
  void with_stored(const vec<S, D>& place, const Visit& visit) const {
    move_(compound_, place, visitor{visit});
  }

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
  const void* compound_;
  translator move_;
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

/// A compound with seams that a thin obstacle could enter. A solid mesh has an inside instead.
template <class A>
concept Seamed = Described<A> && HasSeams<A> &&
                 !(dimension_of<A>::size == 3 && requires(const A a) { a.mesh(); });

/// What a `mover` is made from, and must not outlive.
template <Movable A>
decltype(auto) moving_form(const A& a) {
  if constexpr (Shape<A>) {
    return a;
  } else {
    using S = scalar_of<A>;
    using list = obstacle_list<S, dimension_of<A>>;
    using parts = moving_parts<S, dimension_of<A>>;
    typename parts::translator move = nullptr;
    if constexpr (!sums_are_exact<S> && Seamed<A>) {
      move = [](const void* given, const vec_of<A>& place, typename parts::visitor visit) {
        if (const auto moved = try_translated(*static_cast<const A*>(given), place))
          visit(list{*moved});
      };
    }
    return parts{list{a}, &a, move};
  }
}

}  // namespace GRAZE_PER_TARGET::detail
