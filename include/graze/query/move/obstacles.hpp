#pragma once

#include <graze/query/closed/boxes.hpp>
#include <graze/query/move/window.hpp>
#include <graze/shape/compound.hpp>

#include <iterator>
#include <type_traits>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

template <class R>
using obstacle_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const R&>()))>;

template <class B, class A>
concept Obstacle = (Shape<B> || Compound<B>) && SameSpace<A, B>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// One shape or compound that can meet `A`, or a range of them that can be read more than once.
template <class B, class A>
concept Obstacles = detail::Obstacle<B, A> || detail::Obstacle<detail::obstacle_of<B>, A>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

/// The obstacles' convex pieces, with their type erased so that each move is compiled once.
template <Scalar S, Dimension D>
class obstacle_list {
  using piece = core<S, D>;

 public:
  template <class B>
  explicit obstacle_list(const B& obstacles) : source_(&obstacles), scan_(&scan<B>) {}

  /// Whether `test(piece)` holds for some piece. It sees all that `visitor` may touch on its way
  /// along `motion`, grown by `margin`.
  template <class Test>
  bool any(const piece& visitor, const Test& test, const motion_of<S, D>& motion = {},
           const S& margin = S{0}) const {
    const auto call = [](const void* f, const piece& obstacle) -> bool {
      return (*static_cast<const Test*>(f))(obstacle);
    };
    return scan_(source_, {&visitor, motion, margin, &test, call});
  }

  /// Whether the shape reaches the interior of a compound, if only along a seam of its pieces.
  [[nodiscard]] bool has_inside(const piece& visitor) const {
    return scan_(source_, {&visitor, {}, S{0}, nullptr, nullptr});
  }

 private:
  struct request {
    const piece* visitor;
    motion_of<S, D> motion;
    S margin;
    const void* test;
    bool (*call)(const void*, const piece&);
  };

  template <class B>
  static bool scan(const void* source, const request& asked) {
    const B& obstacles = *static_cast<const B*>(source);
    if (asked.call == nullptr) return is_entered(obstacles, *asked.visitor);
    if constexpr (Shape<B>) {
      return asked.call(asked.test, core_of(obstacles));
    } else {
      const probe<S, D> wanted{swept_window(*asked.visitor, asked.motion, asked.margin),
                               asked.visitor, asked.motion.from, asked.motion.to};
      return any_of(obstacles, wanted,
                    [&](const piece& part) { return asked.call(asked.test, part); });
    }
  }

  template <class B, class Test>
  static bool any_of(const B& obstacles, const probe<S, D>& wanted, const Test& test) {
    if constexpr (Shape<B>) {
      if constexpr (HasQuickBounds<B>) {
        if (wanted.window && !closed_form<false>(*wanted.window, bounds(obstacles))) return false;
      }
      return test(core_of(obstacles));
    } else if constexpr (Compound<B>) {
      return obstacles.any_piece(wanted, test);
    } else {
      for (const auto& obstacle : obstacles) {
        if (any_of(obstacle, wanted, test)) return true;
      }
      return false;
    }
  }

  template <class B>
  static bool is_entered(const B& obstacles, const piece& visitor) {
    if constexpr (requires { obstacles.is_entered_by(visitor); }) {
      return obstacles.is_entered_by(visitor);
    } else if constexpr (!Shape<B> && !Compound<B>) {
      for (const auto& obstacle : obstacles) {
        if (is_entered(obstacle, visitor)) return true;
      }
    }
    return false;
  }

  const void* source_;
  bool (*scan_)(const void*, const request&);
};

}  // namespace GRAZE_PER_TARGET::detail
