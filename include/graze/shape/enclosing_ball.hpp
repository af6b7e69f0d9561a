// Balls round balls and points. The centre of the least such ball is rounded to nearest, and the
// radius is then rounded up until the ball holds everything.
#pragma once

#include <graze/linear/dual_basis.hpp>
#include <graze/shape/ball.hpp>
#include <graze/shape/convex.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

/// The least radius at which a ball about `center` holds the other.
template <Scalar S, Dimension D>
constexpr measured<S> radius_to_hold(const vec<S, D>& center, const vec<S, D>& other,
                                     const S& radius) {
  const auto reach = [&](auto lift) {
    const auto gap = length_of(lift, lift.offset(center, other));
    return number::surd{lift(radius), gap.b, gap.c, gap.d};
  };
  return measure<S>(reach, rounding::up);
}

/// The least sphere through a few points.
template <class Lift, Scalar S, Dimension D>
class circumsphere {
  static constexpr std::size_t N = D::size;
  using edge = decltype(std::declval<Lift>().offset(vec<S, D>{}, vec<S, D>{}));
  using basis = dual_basis<decltype(edge::x), N>;

 public:
  circumsphere(Lift lift, std::span<const vec<S, D>> points) : lift_(lift), base_(points[0]) {
    std::array<edge, N> edges{};
    std::array<const edge*, N> spanned{};
    for (std::size_t i = 1; i < points.size(); ++i) {
      edges[i - 1] = lift.offset(base_, points[i]);
      spanned[i - 1] = &edges[i - 1];
    }
    const basis span{lift, spanned, points.size() - 1};
    center_ =
        over(span.sum([&](std::size_t i) { return span.duals[i] * length_squared(edges[i]); }),
             span.scale + span.scale);
    const auto weight = [&](std::size_t i) { return dot(span.duals[i], center_.a); };
    is_least_ =
        lift.sign(span.scale) > 0 && lift.sign(span.scale * center_.d - span.sum(weight)) > 0;
    for (std::size_t i = 0; i < span.rank; ++i) is_least_ = is_least_ && lift.sign(weight(i)) > 0;
  }

  /// Whether the centre lies strictly inside the points, so that no smaller ball holds them.
  [[nodiscard]] bool is_least() const { return is_least_; }

  /// Whether p is further from the centre than q.
  [[nodiscard]] bool further(const vec<S, D>& p, const vec<S, D>& q) const {
    const auto sum = lift_.offset(base_, p) + lift_.offset(base_, q);
    return compare(p, q) != 0 &&
           lift_.sign(dot(lift_.offset(q, p), sum * center_.d - (center_.a + center_.a))) > 0;
  }

  [[nodiscard]] auto center() const {
    return over(lift_(base_) * center_.d + center_.a, center_.d);
  }

 private:
  static auto center_type(const basis& span, const edge& e) {
    const auto term = span.duals[0] * length_squared(e);
    return over(term + term + term, span.scale + span.scale);
  }

  Lift lift_;
  vec<S, D> base_;
  decltype(center_type(std::declval<basis>(), std::declval<edge>())) center_;
  bool is_least_;
};

template <Scalar S, Dimension D, class F>
auto on_sphere_through(const std::vector<vec<S, D>>& points, const F& f) {
  return search<S>(
      [&](auto lift) { return f(lift, circumsphere<decltype(lift), S, D>{lift, points}); });
}

/// The points that hold up the least ball round `points` and `outsider`, which is one of them.
template <Scalar S, Dimension D>
std::vector<vec<S, D>> least_ball_support(const std::vector<vec<S, D>>& points,
                                          const vec<S, D>& outsider) {
  for (unsigned mask = 0; mask < 1U << points.size(); ++mask) {
    std::vector<vec<S, D>> chosen{outsider}, others;
    for (std::size_t i = 0; i < points.size(); ++i) {
      (((mask >> i) & 1) != 0 ? chosen : others).push_back(points[i]);
    }
    const auto fits = [&](auto, const auto& sphere) {
      bool all = sphere.is_least();
      for (const auto& p : others) all = all && !sphere.further(p, outsider);
      return all;
    };
    if (chosen.size() <= D::size + 1 && on_sphere_through(chosen, fits)) return chosen;
  }
  return points;
}

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A ball that holds both; `out_of_range` if its radius does not fit.
template <Scalar S, Dimension D>
constexpr result<ball<S, D>> try_merge(const ball<S, D>& a, const ball<S, D>& b) {
  const ball<S, D>& large = detail::less(a.radius(), b.radius()) ? b : a;
  const ball<S, D>& little = detail::less(a.radius(), b.radius()) ? a : b;
  const vec<S, D> center = detail::search<S>([&](auto lift) -> vec<S, D> {
    const auto gap = lift.offset(little.center(), large.center());
    const auto size = length_squared(gap);
    const auto excess = lift.offset(little.radius(), large.radius());
    if (lift.sign(size - excess * excess) <= 0) return large.center();
    return detail::round_vec(lift, detail::surd_vec{(lift(a.center()) + lift(b.center())) * size,
                                                    gap * excess, size, size + size});
  });
  const auto first = detail::radius_to_hold(center, a.center(), a.radius());
  const auto second = detail::radius_to_hold(center, b.center(), b.radius());
  if (first.saturated || second.saturated) return errc::out_of_range;
  return ball<S, D>::try_make(center, detail::greater(first.value, second.value));
}

template <Scalar S, Dimension D>
constexpr ball<S, D> merge(const ball<S, D>& a, const ball<S, D>& b) {
  return try_merge(a, b).value();
}

/// A ball that holds one or more points; `out_of_range` if its radius does not fit.
template <PointRange R, Vector V = detail::item_of<R>>
result<ball<scalar_of<V>, dimension_of<V>>> try_enclosing_ball(R&& range) {
  using S = scalar_of<V>;
  const std::vector<V> points = detail::to_vector(std::forward<R>(range));
  if (const errc code = detail::check_points(std::span{points}, 1); code != errc{}) return code;

  // The furthest point joins the support until none is outside. The ball grows every time.
  std::vector<V> support{points.front()};
  for (std::size_t step = 0; ExactScalar<S> || step < points.size(); ++step) {
    const V furthest = detail::on_sphere_through(support, [&](auto, const auto& sphere) {
      V best = support.front();
      for (const V& p : points) {
        bool supports = false;
        for (const V& q : support) supports = supports || detail::compare(p, q) == 0;
        if (!supports && sphere.further(p, best)) best = p;
      }
      return best;
    });
    if (detail::compare(furthest, support.front()) == 0) break;
    support = detail::least_ball_support(support, furthest);
  }

  const V center = detail::on_sphere_through(support, [](auto lift, const auto& sphere) {
    return detail::round_vec(lift, sphere.center()).value;
  });
  const V* furthest = &points.front();
  for (const V& p : points) {
    const auto lead = [&](auto lift, const V& from) {
      return length_squared(lift.offset(from, p)) - length_squared(lift.offset(from, *furthest));
    };
    if (exact_sign(lead, center) > 0) furthest = &p;
  }
  return detail::assemble<ball<S, dimension_of<V>>>(
      result<V>{center}, detail::in_range(detail::radius_to_hold(center, *furthest, S{0})));
}

template <PointRange R>
auto enclosing_ball(R&& points) {
  return try_enclosing_ball(std::forward<R>(points)).value();
}

}  // namespace graze
