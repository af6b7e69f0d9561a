#pragma once

#include <graze/query/convex/choose.hpp>
#include <graze/query/convex/contact.hpp>
#include <graze/query/intersects.hpp>
#include <graze/query/quick/ball.hpp>
#include <graze/query/quick/manifold.hpp>

#include <optional>
#include <type_traits>

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
struct corner_measure {
  const core_pair<S, D>* cores;
  const minimum_translation<S, D>* way;
  const manifold_plan* plan;

  template <class Lift, class F>
  GRAZE_NOINLINE constexpr auto with_clipper(Lift lift, const F& f) const {
    const body_pair pair{lift, *cores};
    return f(clipper_for(pair, *way, plan->patches));
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr measured<S> depth(const feature_id& id) const {
    return measure<S>([&](auto lift) {
      return with_clipper(lift, [&](const auto& clip) {
        const auto s = clip.overlap(id);
        return number::surd{cores->reach(lift) * s.d, s.a, length_squared(clip.n), s.d};
      });
    });
  }

  [[nodiscard]] constexpr result<anchor<S, D>> witness(const feature_id& id, int side) const {
    const core<S, D>& own = (*cores)[side];
    const pose<S, D> frame = own.own_frame();
    return anchor_at(frame, [&](auto lift) {
      return with_clipper(lift, [&](const auto& clip) {
        return surface_point{clip.place(id, side, frame.position()), clip.n,
                             negated_if(side == 1, radius_of(lift, own)), own.rounded()};
      });
    });
  }

  [[nodiscard]] constexpr result<manifold_point<S, D>> point(const feature_id& id) const {
    if (id == feature_id{}) {
      const auto found = with_witnesses(*cores, *way);
      if (!found) return found.error();
      return manifold_point<S, D>{{found->depth, found->saturated}, found->on_a, found->on_b};
    }
    const auto on_a = witness(id, 0);
    const auto on_b = witness(id, 1);
    if (!on_a || !on_b) return errc::out_of_range;
    return manifold_point<S, D>{depth(id), *on_a, *on_b, id};
  }
};

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr errc core_manifold(const core_pair<S, D>& cores,
                                            const vec<S, D>& preferred,
                                            std::optional<contact_manifold<S, D>>& found) {
  if constexpr (QuickAnchors<S>) {
    if (!std::is_constant_evaluated() && quick::manifold(cores, found)) return {};
  }
  const auto way = find_minimum_translation(cores, preferred);
  if (!way || !*way) return way.error();
  if (const auto* curves = cores.curves()) {
    const auto all = curves->manifold((*way)->of(cores));
    if (all) found = *all;
    return all.error();
  }

  const contact_point<S, D> whole = measure_way(cores, **way);
  const auto is_point = [](const core<S, D>* x) {
    return x->vertex_count + x->direction_count == 1;
  };
  const bool is_single = is_point(cores.a) || is_point(cores.b);
  const manifold_plan plan = is_single ? manifold_plan{.size = 1} : plan_manifold(cores, **way);
  contact_manifold<S, D> out{{whole.depth, whole.saturated}, whole.normal};
  for (; out.size < plan.size; ++out.size) {
    const auto point = corner_measure<S, D>{&cores, &**way, &plan}.point(plan.ids[out.size]);
    if (!point) return point.error();
    out.storage[out.size] = *point;
  }
  found = out;
  return {};
}

template <class A, class B>
constexpr errc find_manifold(const A& a, const B& b, const vec_of<A>& preferred,
                             std::optional<manifold_for<A>>& out, simplex_cache* warm = nullptr) {
  if (!is_finite(preferred)) return errc::not_finite;
  if (surely_apart(a, b)) return {};
  if constexpr (quick::HasBallContact<A, B>) {
    if (std::optional<contact_for<A>> one; quick::ball_contact(a, b, one)) {
      out.emplace(quick::made_by{[&] {
        return manifold_for<A>{
            {one->depth}, one->normal, {{{{one->depth}, one->on_a, one->on_b}}}, 1};
      }});
      return {};
    }
  }
  const auto first = core_of(a);
  const auto second = core_of(b);
  return core_manifold(pair_for<A>{.a = &first, .b = &second, .warm = warm}, preferred, out);
}

}  // namespace detail

/// `contact`, with the points that a solver needs to hold a shape steady: the corners of the region
/// where the faces that are best aligned with the normal overlap. Of more than four it keeps the
/// outermost, and always a deepest one. A ball, a point, a ray or an open frustum gives one point.
template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr result<std::optional<manifold_for<A>>> try_manifold(const A& a, const B& b,
                                                              const vec_of<A>& preferred = {}) {
  std::optional<manifold_for<A>> out;
  if (const errc code = detail::find_manifold(a, b, preferred, out); code != errc{}) return code;
  return out;
}

template <Shape A, Shape B>
  requires ShapePair<A, B>
constexpr std::optional<manifold_for<A>> manifold(const A& a, const B& b,
                                                  const vec_of<A>& preferred = {}) {
  std::optional<manifold_for<A>> out;
  if (const errc code = detail::find_manifold(a, b, preferred, out); code != errc{})
    detail::raise(code);
  return out;
}

}  // namespace GRAZE_PER_TARGET
