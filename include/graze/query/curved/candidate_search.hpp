// Tries in doubles every pairing that it cannot rule out, and lists those that come close to the
// best.
#pragma once

#include <graze/query/curved/best_way.hpp>
#include <graze/query/curved/partners.hpp>
#include <graze/query/curved/proposer.hpp>
#include <graze/query/curved/screen.hpp>
#include <graze/query/curved/vertex_floors.hpp>

#include <concepts>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

class candidate_search {
  using V = triple<coarse>;

 public:
  candidate_search(const view<coarse>& seen, shortlist& list, const screening& nearby)
      : view_(&seen),
        approx_(seen.approx),
        list_(&list),
        sink_(seen, list),
        scale_(1 + extent(seen.shift)) {
    list.gap = nearby.gap + margin().value;
    list.clear();
    list.shift = seen.shift;
    list.normal = nearby.normal;
    is_apart_ = nearby.floor > 2 * margin() && approx_->b().directions == 0;
    if (is_apart_) narrow(nearby);
  }

  GRAZE_NOINLINE way<coarse> run() {
    const outline& b = approx_->b();
    if (b.kind != form::straight || b.directions > 0) {
      try_all();
    } else if (b.hull != nullptr && !is_apart_) {
      try_hull();
    } else {
      try_polytope();
    }
    list_->prune();
    return sink_.best;
  }

 private:
  [[nodiscard]] coarse margin() const { return scale_ * shortlist_margin; }

  /// No difference lies nearer than `floor` along the true normal, so that is close to the
  /// direction of a short one.
  void narrow(const screening& nearby) {
    list_->limit = list_->gap;
    spread_ = sqrt(2 - 2 * (nearby.floor - margin()) / list_->gap);
    heading_ = unit(nearby.nearest);
    for (const int side : {0, 1}) {
      const coarse height = dot(side == 0 ? heading_ : -heading_, (*view_)[side].axis);
      (side == 0 ? of_a_ : of_b_) =
          partners::leading((*view_)[side], height - spread_, height + spread_);
    }
  }

  GRAZE_NOINLINE GRAZE_FLATTEN void propose(const pairing& both) {
    const double before = list_->ceiling;
    proposer{*view_, sink_, lead{both}}.run();
    if (is_apart_ || !(list_->ceiling < before)) return;
    list_->limit = most(list_->gap, list_->ceiling + margin().value);
    if (list_->shapes_meet || sink_.best.overlap < 0) list_->normal = sink_.best.normal;
  }

  void propose(partners open, const feature& b) {
    const outline& a = (*approx_->pair)[0];
    if (open.side && of_a_.side) propose({{feature::side}, b});
    if (open.first && of_a_.first) propose({end_of(a, 0), b});
    if (open.second && of_a_.second) propose({end_of(a, 1), b});
  }

  void try_all() {
    static_cast<void>(any_pairing(*approx_->pair, [&](const pairing& both) {
      const auto& [a, b] = both;
      if (a.kind == feature::none || b.kind == feature::none || (of_a_.has(a) && of_b_.has(b)))
        propose(both);
      return false;
    }));
  }

  GRAZE_NOINLINE GRAZE_FLATTEN void try_hull() {
    vertex_floors floors{*approx_, (*view_)[0]};
    try_planes(
        [&](const facet& f) { return !(floors.add(f) > most(list_->ceiling, 0.0) + margin()); });
    try_corners([&](int i) { return !(floors[i] > most(list_->ceiling, 0.0) + margin()); });
  }

  void try_polytope() {
    const auto in_front = ahead();
    try_planes([&](const facet& f) {
      return approx_->b().hull == nullptr || in_front(f.vertex) || in_front(f.first) ||
             in_front(f.second);
    });
    try_corners(any_vertex{});
  }

  /// Whether a vertex lies within the limit of the plane that supports A along the best normal yet.
  /// Some vertex of B's feature must.
  struct nearness {
    const approximate_pair* approx = nullptr;
    V normal;
    coarse front;

    bool operator()(int i) const { return !(dot(normal, approx->vertex(i)) > front); }
  };

  [[nodiscard]] nearness ahead() const {
    return {approx_, list_->normal, (*view_)[0].reach(list_->normal) + list_->limit};
  }

  template <std::predicate<const facet&> Qualify>
  void try_planes(const Qualify& qualify) {
    propose({{feature::cap}, {}});
    const auto visit = [&](const facet& f, bool flipped) {
      if (qualify(f)) propose({{}, {feature::plane, flipped, f.vertex, f.first, f.second}});
      return false;
    };
    if (const hull_links* const hull = approx_->b().hull) {
      for (const auto& [i, j, k] : hull->faces)
        visit({static_cast<int>(i), static_cast<int>(j), static_cast<int>(k)}, false);
    } else {
      static_cast<void>(approx_->pair->any_facet(visit));
    }
  }

  /// B's vertices and edges.
  template <std::predicate<int> Qualify>
  void try_corners(const Qualify& qualify) {
    const solid<coarse>& a = (*view_)[0];
    const nearness in_front = ahead();
    for (int i = 0; i < approx_->b().vertices; ++i) {
      if (!qualify(i) || !in_front(i)) continue;
      propose(partners_of(a, approx_->vertex(i), list_->ceiling, list_->gap),
              {.kind = feature::vertex, .i = i});
    }
    for (int i = 0; i < approx_->b().vertices; ++i) {
      if (!qualify(i) || !in_front(i)) continue;
      approx_->pair->for_each_neighbour(i, [&](int j) {
        if (qualify(j) && (j < i || !in_front(j))) try_edge(most(i, j), least(i, j));
      });
    }
  }

  GRAZE_NOINLINE void try_edge(int i, int j) {
    if (is_apart_) {
      const V line = approx_->vertex(j) - approx_->vertex(i);
      if (abs(dot(line, heading_)) > length(line) * spread_ + margin()) return;
    }
    propose(arc::partners_of(*approx_, (*view_)[0], i, j, list_->ceiling, scale_),
            {.kind = feature::edge, .i = i, .j = j});
  }

  const view<coarse>* view_;
  const approximate_pair* approx_;
  shortlist* list_;
  best_way<coarse> sink_;
  coarse scale_;
  /// The normal lies within `spread_` of `heading_`.
  V heading_{};
  coarse spread_ = 2;
  bool is_apart_ = false;
  /// The features that may lead each curved shape along the normal.
  partners of_a_ = partners::all();
  partners of_b_ = partners::all();
};

GRAZE_NOINLINE inline way<coarse> search_candidates(const view<coarse>& seen, shortlist& list) {
  const screening nearby = list.shapes_meet ? screening{.gap = seen.approx->reach}
                                            : screen{*seen.approx, seen.shift}.run(false);
  return candidate_search{seen, list, nearby}.run();
}

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
