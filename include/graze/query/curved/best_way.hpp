#pragma once

#include <graze/query/curved/shortlist.hpp>
#include <graze/query/curved/way.hpp>

#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// Keeps the best normal that it is offered. Enclosures that cannot be ordered are merged.
template <Measuring T>
class best_way {
  using V = triple<T>;

 public:
  std::optional<way<T>> best;

  best_way(const view<T>& seen, const shortlist& list) : view_(&seen), list_(&list) {}

  GRAZE_NOINLINE void offer(const V& n, const lead& from) {
    const pairing& by = from.both;
    const approximate_pair& approx = *view_->approx;
    const bool is_lowest = is_true_facet(approx.b(), by.b);
    if (!rough_overlap::of(approx, list_->shift, roughly(n), by.b.i, is_lowest, list_->ceiling))
      return;
    way<T> next{{}, n, by, from.half != 0};
    for (int k = 0; k < approx.b().directions; ++k) {
      if (next.level(*view_, {0, direction_id(k)}) < 0) return;
    }
    const T floor = approx.b().kind != form::straight ? -reach(1, -n, by.b)
                    : is_lowest                       ? dot(n, view_->vertex(1, by.b.i))
                                                      : floor_of(next);
    next.overlap = reach(0, n, by.a) - floor;
    if (!best)
      best = next;
    else
      consider(next);
  }

 private:
  /// The support function of a cylinder or cone, without its radius.
  [[nodiscard]] T reach(int side, const V& n, const feature& by) const {
    const measured_solid<T>& own = (*view_)[side];
    const T first = dot(n, own.ends[0]);
    if (by.kind == feature::side) return first + own.disc * own.run;
    const T rim = by.kind == feature::cap ? T{} : own.disc * length_of(cross(n, own.axis));
    const T rise = dot(n, own.line);
    return first + (own.is_cone() ? most(rim, rise) : rim + most(rise, T{}));
  }

  [[nodiscard]] T floor_of(const way<T>& along) const {
    std::optional<T> floor;
    int lowest = 0;
    along.for_each_low(*view_, [&](int i) {
      if (floor && lowest >= 0 && along.plain_level(*view_, {lowest, i}).value_or(-1) >= 0) return;
      const T level = dot(along.normal, view_->vertex(1, i));
      // Past the first, it is no longer known which vertex the floor is of.
      lowest = floor ? -1 : i;
      floor = floor ? least(*floor, level) : level;
    });
    return floor.value_or(T{});
  }

  GRAZE_NOINLINE void consider(const way<T>& next) {
    const T gain = best->overlap - next.overlap;
    std::optional<int> order = quick_sign(gain);
    if (order.value_or(0) == 0) {
      if (is_also(*best, next)) return;
      order = is_also(next, *best) ? 1 : known_sign(gain);
    }
    if (order == 0) order = preference(next.normal - best->normal);
    if (order > 0) best = next;
    if constexpr (!view<T>::is_exact) {
      if (order) return;
      const auto shared = [](const feature& x, const feature& y) { return x == y ? x : feature{}; };
      best = way<T>{least(best->overlap, next.overlap),
                    hull_of(best->normal, next.normal),
                    {shared(best->by.a, next.by.a), shared(best->by.b, next.by.b)}};
    }
  }

  [[nodiscard]] std::optional<int> preference(const V& turn) const {
    for (int k = 0; k < 4; ++k) {
      if (const auto sign = known_sign(dot(turn, view_->lean(k))); sign != 0) return sign;
    }
    return 0;
  }

  /// Whether x plainly has the normal of y, which a facet, a cap or two straight lines gave.
  [[nodiscard]] bool is_also(const way<T>& x, const way<T>& y) const {
    const auto& [a, b] = y.by;
    if (quick_sign(dot(x.normal, y.normal)) != 1) return false;
    const auto crosses = [&](int j) { return x.plain_level(*view_, {b.i, j}) == 0; };
    if (b.kind == feature::plane) return crosses(b.j) && crosses(b.k);
    if (a.kind == feature::cap || b.kind == feature::cap)
      return is_known_null(cross(x.normal, (*view_)[a.kind == feature::cap ? 0 : 1].axis));
    return a.kind == feature::side && b.kind == feature::edge && !(*view_)[0].is_cone() &&
           is_known_zero(dot(x.normal, (*view_)[0].axis)) && crosses(b.j);
  }

  const view<T>* view_;
  const shortlist* list_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
