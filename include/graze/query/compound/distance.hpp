// The distance to the nearest piece. A compound with no pieces has none: `too_few_vertices`.
#pragma once

#include <graze/query/compound/intersects.hpp>
#include <graze/query/distance.hpp>

#include <optional>

namespace GRAZE_PER_TARGET {

namespace detail {

/// Keeps the nearest of the pairs of cores that it is offered.
template <Scalar S, Dimension D>
class nearest_pieces {
 public:
  nearest_pieces() = default;
  nearest_pieces(const nearest_pieces&) = delete;
  nearest_pieces& operator=(const nearest_pieces&) = delete;
  ~nearest_pieces() = default;

  /// Whether it took them: if they are nearer, or as near and `wins_tie`.
  GRAZE_NOINLINE bool offer(const core<S, D>& a, const core<S, D>& b, bool wins_tie = false) {
    const nearest_face<S, D> found{a, b};
    if (best_ && compare_faces(found, *best_) >= (wins_tie ? 1 : 0)) return false;
    a_ = a;
    b_ = b;
    best_ = found;
    best_->cores = {&a_, &b_};
    reach_ = found.length(false, rounding::up);
    return true;
  }

  /// No nearer pair lies further apart than this. Saturated is infinite.
  [[nodiscard]] const measured<S>& reach() const { return reach_; }
  [[nodiscard]] bool found() const { return best_.has_value(); }
  [[nodiscard]] bool touching() const { return best_ && !best_->apart; }

  [[nodiscard]] const nearest_face<S, D>& face() const {
    if (!best_) raise(errc::too_few_vertices);
    return *best_;
  }
  [[nodiscard]] measured<S> distance(bool squared) const { return face().length(squared); }

  /// Offers the pieces that may be nearer to `other`. Each is the first of its pair, unless
  /// `other_first`.
  template <Compound C>
  bool scan(const C& shape, const core<S, D>& other, bool other_first = false) {
    const auto take = [&](const core<S, D>& piece) {
      return other_first ? offer(other, piece) : offer(piece, other);
    };
    if (lies_within(shape, other)) return offer(other, other), true;
    if constexpr (requires { shape.nearest_piece(other); }) {
      if (const auto piece = shape.nearest_piece(other)) take(*piece);
      return touching();
    }
    return any_within_reach(shape, as_window(core_bounds(other)),
                            [&](const core<S, D>& piece) { return take(piece), touching(); });
  }

  /// For a `CompoundPair`.
  template <class A, class B>
  void scan_pair(const A& a, const B& b) {
    if constexpr (Shape<A>) {
      scan(b, core_of(a), true);
    } else if constexpr (Shape<B>) {
      scan(a, core_of(b));
    } else {
      if (any_piece_within(b, a, [&](const core<S, D>& piece) { offer(piece, piece); })) return;
      any_within_reach(a, window_round(b),
                       [&](const core<S, D>& piece) { return scan(b, piece, true); });
    }
  }

 private:
  /// `any_piece` for those that may be nearer to the box, through a window that shrinks as it goes.
  template <Compound C, class Test>
  bool any_within_reach(const C& shape, const std::optional<aabb<S, D>>& box, const Test& test) {
    probe<S, D> wanted;
    const auto shrink = [&] {
      if (box && !reach_.saturated) wanted.window = expand_clipped(*box, reach_.value);
    };
    shrink();
    return shape.any_piece(wanted, [&](const core<S, D>& piece) {
      const bool holds = test(piece);
      shrink();
      return holds;
    });
  }

  core<S, D> a_;
  core<S, D> b_;
  std::optional<nearest_face<S, D>> best_;
  measured<S> reach_{S{0}, true};
};

template <class A, class B>
measured<scalar_of<A>> compound_distance(const A& a, const B& b, bool squared) {
  nearest_pieces<scalar_of<A>, dimension_of<A>> nearest;
  nearest.scan_pair(a, b);
  return nearest.distance(squared);
}

}  // namespace detail

template <class A, class B>
  requires CompoundPair<A, B>
measured<scalar_of<A>> distance(const A& a, const B& b) {
  return detail::compound_distance(a, b, false);
}

template <class A, class B>
  requires CompoundPair<A, B>
measured<scalar_of<A>> distance_squared(const A& a, const B& b) {
  return detail::compound_distance(a, b, true);
}

template <Compound C>
measured<scalar_of<C>> distance(const C& shape, const vec_of<C>& p) {
  return distance(shape, point{p});
}

template <Compound C>
measured<scalar_of<C>> distance_squared(const C& shape, const vec_of<C>& p) {
  return distance_squared(shape, point{p});
}

}  // namespace GRAZE_PER_TARGET
