// Which corners of the overlap a manifold keeps.
#pragma once

#include <graze/query/convex/clip.hpp>
#include <graze/query/convex/witness.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail {

struct manifold_plan {
  std::array<patch, 2> patches{};
  std::array<feature_id, 4> ids{};
  std::size_t size = 0;

  [[nodiscard]] constexpr bool has(const feature_id& id) const {
    return std::find(ids.begin(), ids.begin() + static_cast<std::ptrdiff_t>(size), id) !=
           ids.begin() + static_cast<std::ptrdiff_t>(size);
  }
};

template <class Pair, class Way>
GRAZE_NOINLINE constexpr auto clipper_for(const Pair& pair, const Way& way,
                                          const std::array<patch, 2>& patches = {}) {
  return clipper{&pair, on_face(pair, way.members, [&](const auto& to) { return way.normal(to); }),
                 patches};
}

template <class Clipper>
struct corner_chooser {
  const Clipper* clip;

  [[nodiscard]] constexpr auto lift() const { return clip->pair->lift; }

  /// `visit(id)` for the corners at which the shapes, with their radii, touch or overlap.
  template <class Visit>
  constexpr void for_each_touching(const Visit& visit) const {
    clip->for_each_corner([&](const feature_id& id) {
      if (touches(id)) visit(id);
    });
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr bool touches(const feature_id& id) const {
    const auto s = clip->overlap(id);
    return lift().sign(clip->pair->cores->reach(lift()) * s.d, s.a, length_squared(clip->n)) >= 0;
  }

  [[nodiscard]] GRAZE_NOINLINE constexpr bool is_deeper(const feature_id& id,
                                                        const feature_id& than) const {
    const auto s = clip->overlap(id);
    const auto t = clip->overlap(than);
    return lift().sign(s.a * t.d - t.a * s.d) > 0;
  }

  /// Whether `id` lies further out in one of four directions, each a quarter turn from the last, on
  /// the two axes that the normal is least along. A tie goes by the next direction.
  [[nodiscard]] GRAZE_NOINLINE constexpr bool is_further(const feature_id& id,
                                                         const feature_id& than,
                                                         std::size_t quarter) const {
    std::size_t major = 0;
    for (std::size_t k = 1; k < Clipper::N; ++k) {
      if (lift().sign(abs(clip->n[k]) - abs(clip->n[major])) > 0) major = k;
    }
    const auto p = clip->place(id, 0, clip->pair->origin);
    const auto q = clip->place(than, 0, clip->pair->origin);
    for (const std::size_t turn : {quarter, quarter + 1}) {
      const std::size_t k = (major + 1 + turn % 2) % Clipper::N;
      const int order = lift().sign(p.a[k] * q.d - q.a[k] * p.d);
      if (order != 0) return (order > 0) == (turn % 4 < 2);
    }
    return false;
  }

  constexpr void keep_outermost(manifold_plan& plan) const {
    std::array<std::optional<feature_id>, 4> outermost;
    for_each_touching([&](const feature_id& id) {
      for (std::size_t quarter = 0; quarter < outermost.size(); ++quarter) {
        auto& held = outermost[quarter];
        if (!held || is_further(id, *held, quarter)) held = id;
      }
    });
    plan.size = 0;
    for (const auto& id : outermost) {
      if (id && !plan.has(*id)) plan.ids[plan.size++] = *id;
    }
  }

  /// Adds `id`, in place of the shallowest point if the plan is full.
  constexpr void insert(manifold_plan& plan, const feature_id& id, std::size_t most) const {
    if (plan.size < most) {
      plan.ids[plan.size++] = id;
      return;
    }
    std::size_t shallowest = 0;
    for (std::size_t k = 1; k < plan.size; ++k) {
      if (is_deeper(plan.ids[shallowest], plan.ids[k])) shallowest = k;
    }
    plan.ids[shallowest] = id;
  }
};

/// Whether vertex numbers alone show that corner `id` lies on the way's face.
template <class Clipper>
constexpr bool is_the_way(const Clipper& clip, const simplex_pair& members, const feature_id& id) {
  const auto is_feature = [&](int side, int from, int to) {
    return from < 0 || (members.has({side, from}) && members.has({side, to}) &&
                        members.count(side) == (from == to ? 1 : 2));
  };
  if (!is_feature(0, id.a_from, id.a_to) || !is_feature(1, id.b_from, id.b_to)) return false;
  std::size_t found = 0;
  for (const int side : {0, 1}) {
    if (clip.outline(side).kind == patch::form::whole)
      found += static_cast<std::size_t>(members.count(side));
    for_each_side(clip.pair->lift, clip.points(side), clip.outline(side),
                  [&](int i, int) { found += members.has({side, i}) ? 1U : 0U; });
  }
  return found == members.size;
}

/// Whether corner `id` is as deep as the contact.
template <class Clipper, class Way>
GRAZE_NOINLINE constexpr bool is_deepest(const Clipper& clip, const Way& way,
                                         const feature_id& id) {
  const auto lift = clip.pair->lift;
  const auto divisor =
      on_face(*clip.pair, way.members, [](const auto& to) { return to.divisor(); });
  const auto s = clip.overlap(id);
  return lift.sign(s.a * divisor -
                   lift.unit(typename decltype(lift)::scalar(way.depth_sign)) * s.d) >= 0;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE constexpr manifold_plan plan_manifold(const core_pair<S, D>& cores,
                                                     const minimum_translation<S, D>& way) {
  constexpr std::size_t most = 2 * (D::size - 1);
  return search<S>([&](auto lift) {
    const body_pair pair{lift, cores};
    auto clip = clipper_for(pair, way);
    clip.patches = {patch_of(lift, pair.a, clip.n), patch_of(lift, pair.b, -clip.n)};
    const corner_chooser<decltype(clip)> chooser{&clip};

    manifold_plan plan{clip.patches};
    std::optional<feature_id> deepest;
    bool crowded = false;
    chooser.for_each_touching([&](const feature_id& id) {
      if (!deepest || chooser.is_deeper(id, *deepest)) deepest = id;
      crowded = plan.size == most;
      if (!crowded) plan.ids[plan.size++] = id;
    });
    if (crowded) chooser.keep_outermost(plan);

    const bool reaches =
        deepest && (is_the_way(clip, way.members, *deepest) || is_deepest(clip, way, *deepest));
    const auto as_deep = [&](const feature_id& id) {
      return id == *deepest || !chooser.is_deeper(*deepest, id);
    };
    const auto kept = plan.ids.begin() + static_cast<std::ptrdiff_t>(plan.size);
    if (!reaches) {
      chooser.insert(plan, {}, most);
    } else if (crowded && std::none_of(plan.ids.begin(), kept, as_deep)) {
      chooser.insert(plan, *deepest, most);
    }
    for (std::size_t i = 0; i < plan.size; ++i) {
      for (std::size_t j = i; j > 0 && plan.ids[j] < plan.ids[j - 1]; --j)
        std::swap(plan.ids[j], plan.ids[j - 1]);
    }
    return plan;
  });
}

}  // namespace GRAZE_PER_TARGET::detail
