#pragma once

#include <graze/query/bounds.hpp>
#include <graze/query/closed/boxes.hpp>
#include <graze/query/convex/erased_visitor.hpp>
#include <graze/shape/compound.hpp>

#include <cstddef>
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
  explicit obstacle_list(const B& obstacles)
      : source_(&obstacles), scan_(&scan<B>), is_fixed_(is_fixed<B>()) {}

  [[nodiscard]] bool has_fixed_pieces() const { return is_fixed_; }

  /// Whether `test(piece)` holds for one of the pieces that the probe asks for.
  template <class Test>
  bool any(const probe<S, D>& wanted, const Test& test) const {
    const erased_test<piece> erased{test};
    return scan_(source_, wanted, &erased);
  }

  /// Whether the shape reaches the interior of a compound, if only along a seam of its pieces.
  [[nodiscard]] bool has_inside(const piece& visitor) const {
    return !is_fixed_ && scan_(source_, {.visitor = &visitor}, nullptr);
  }

 private:
  template <class B>
  static constexpr bool is_fixed() {
    if constexpr (Shape<B> || Compound<B>) {
      return detail::has_fixed_pieces<B>;
    } else {
      return detail::has_fixed_pieces<obstacle_of<B>>;
    }
  }

  template <class B>
  static bool scan(const void* source, const probe<S, D>& wanted, const erased_test<piece>* test) {
    const B& obstacles = *static_cast<const B*>(source);
    if (test == nullptr) return is_entered(obstacles, *wanted.visitor);
    return any_of(obstacles, wanted, *test);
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
      std::size_t index = 0;
      for (const auto& obstacle : obstacles) {
        if (wanted.source != nullptr) wanted.source->name = {index++};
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
  bool (*scan_)(const void*, const probe<S, D>&, const erased_test<piece>*);
  bool is_fixed_;
};

}  // namespace GRAZE_PER_TARGET::detail
