// Lists the pairings that may have the least overlap. A pairing is only left out if a bound on its
// overlap, or an enclosure of that, is above the overlap along some other normal.
#pragma once

#include <graze/query/curved/partners.hpp>
#include <graze/query/curved/proposer.hpp>
#include <graze/query/curved/screen.hpp>
#include <graze/query/curved/vertex_floors.hpp>
#include <graze/query/curved/way.hpp>

#include <algorithm>
#include <concepts>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

class candidate_search {
  using V = triple<coarse>;

 public:
  shortlist list;

  explicit candidate_search(const approximate_pair& approx)
      : list(approx.pair->home), approx_(&approx), numbers_(nullptr) {}
  candidate_search(const candidate_search&) = delete;
  candidate_search& operator=(const candidate_search&) = delete;
  ~candidate_search() = default;

  /// For a measurement in doubles to start from.
  [[nodiscard]] view<tracked>& seen() { return view_(*approx_, numbers_); }
  [[nodiscard]] bool travels() const { return exact_course_.has_value(); }
  [[nodiscard]] const exact_vector& course() const { return *exact_course_; }
  [[nodiscard]] const V& heading() const { return course_; }

  void head_along(const exact_vector& v) {
    exact_course_ = v;
    seen().head_along(v);
    if (!is_null(v.a)) course_ = roughly(v, magnitude_of(v));
    list.gone.reset();
  }

  void stand_still() {
    if (!travels()) return;
    seen().move_to({});
    seen().travels = false;
    exact_course_.reset();
    list.gone.reset();
  }

  /// The search at rest starts from this.
  const screening& screen_at_rest() { return at_rest_.emplace(screened()); }

  /// Makes the list hold for A at about that distance. False if it is not known well enough.
  bool cover(tracked distance) {
    if (!list.covers(distance)) run(distance);
    return list.covers(distance);
  }

 private:
  [[nodiscard]] coarse margin() const { return scale_ * direction_margin; }

  GRAZE_NOINLINE void run(tracked distance) {
    list.shift = course_ * coarse{distance.value};
    scale_ = 1 + extent(list.shift);
    // So little that an approximation's margin takes it in.
    const double leeway = distance.slip <= 0 ? 0 : scale_.value * (approximation_margin / 16);
    list.gone = tracked::within(distance.value, leeway);
    list.leads.clear();
    list.ceiling = list.overlap = limit_ = number::largest_double;
    if (!(scale_ < 0x1p100)) return list_all();
    if (travels()) seen().move_to(*list.gone);
    moved_ = (*approx_)[0];
    moved_.ends = {moved_.ends[0] + list.shift, moved_.ends[1] + list.shift};

    const screening nearby = list.shapes_meet         ? screening{.gap = approx_->reach}
                             : at_rest_ && !travels() ? *at_rest_
                                                      : screened();
    list.gap = nearby.gap + margin().value;
    list.normal = nearby.normal;
    of_a_ = of_b_ = partners::all();
    const outline& b = approx_->b();
    is_apart_ = nearby.floor > 2 * margin() && b.directions == 0;
    if (is_apart_) narrow(nearby);
    if (b.kind != form::straight || b.directions > 0) {
      try_all();
    } else if (b.hull != nullptr && !is_apart_) {
      try_hull();
    } else {
      try_polytope();
    }
    list.prune();
    if (b.kind == form::straight && b.hull == nullptr) drop_repeats();
  }

  /// Repeated vertices, and edges on one line, offer the same normals. Only exact arithmetic on
  /// those could show that they tie.
  void drop_repeats() {
    const auto repeats = [&](const lead& x, const lead& y) {
      const feature &first = x.both.b, &second = y.both.b;
      if (x.both.a != y.both.a || first == second || first.kind != second.kind) return false;
      const bool is_one_root = x.half == y.half && x.root.rise * y.root.rise > 0 &&
                               !known_sign(x.root.place - y.root.place);
      if (x.half != 0 && !is_one_root) return false;
      const link between{first.i, second.i}, line{first.i, first.j};
      if (first.kind == feature::vertex) return !has_length(*approx_, between);
      return first.kind == feature::edge && has_length(*approx_, line) &&
             are_parallel(*approx_, line, {second.i, second.j}) &&
             are_parallel(*approx_, line, between);
    };
    auto& leads = list.leads;
    for (auto own = leads.end(); own != leads.begin();) {
      --own;
      if (std::any_of(leads.begin(), own, [&](const lead& x) { return repeats(x, *own); }))
        own = leads.erase(own);
    }
  }

  /// GJK is slow to close in on a curved shape, and a gap that is small beside it prunes as well.
  [[nodiscard]] screening screened() const {
    return screen{*approx_, list.shift}.run(false, (*approx_)[0].disc.value / 16);
  }

  /// Doubles can tell nothing so far away.
  void list_all() {
    list.shift = {0x1p100, 0, 0};
    static_cast<void>(
        any_pairing(*approx_->pair, [&](const pairing& both) { return list.add({both}), false; }));
  }

  /// No difference lies nearer than `floor` along the true normal, so that is close to the
  /// direction of a short one.
  void narrow(const screening& nearby) {
    limit_ = list.gap;
    spread_ = sqrt(2 - 2 * (nearby.floor - margin()) / list.gap);
    heading_ = unit(nearby.nearest);
    for (const int side : {0, 1}) {
      const coarse height = dot(side == 0 ? heading_ : -heading_, (*approx_)[side].axis);
      (side == 0 ? of_a_ : of_b_) =
          partners::leading((*approx_)[side], height - spread_, height + spread_);
    }
  }

  GRAZE_WHOLE void weigh(const rough_vector& n, const lead& from) {
    const feature& by = from.both.b;
    const auto found = rough_overlap::of(*approx_, list.shift, n, by.i,
                                         is_true_facet(approx_->b(), by), list.ceiling);
    if (!found) return;
    list.add({from.both, from.half, from.root, found->value - found->error});
    if (found->value < list.overlap) {
      list.overlap = found->value;
      list.normal = unit(n.at);
    }
    if (found->may_be_endless || !(found->value + found->error < list.ceiling)) return;
    list.ceiling = found->value + found->error;
    if (!is_apart_) limit_ = most(list.gap, list.ceiling + margin().value);
  }

  /// A cap's normal needs no enclosure, and a facet's seldom does.
  [[nodiscard]] bool weigh_plainly(const pairing& both) {
    const auto& [a, b] = both;
    if (b.kind != feature::plane) {
      if (a.kind != feature::cap && b.kind != feature::cap) return false;
      const V& axis = (*approx_)[b.kind == feature::cap ? 1 : 0].axis;
      for (const V& n : {axis, -axis}) weigh({n, 2 * approximation_error}, {both});
      return true;
    }
    const auto n = rough_normal(*approx_, b);
    if (n) weigh(*n, {both});
    return n.has_value();
  }

  GRAZE_NOINLINE void propose(const pairing& both) {
    if (weigh_plainly(both)) return;
    const auto offer = [&](const triple<tracked>& n, const lead& from) {
      const rough_vector rough = roughly(n);
      if (rough.error < 0x1p-4)
        weigh(rough, from);
      else
        numbers_.doubt = true;
    };
    numbers_.doubt = !number::filter_enabled;
    if (!numbers_.doubt) proposer<tracked>{seen(), list, {both}, offer}.run();
    if (numbers_.doubt && !sieve{*approx_, list.normal, list.shift}.is_far(both, limit_))
      list.add({both});
  }

  void propose(partners open, const feature& b) {
    const outline& a = (*approx_->pair)[0];
    for (const feature& own : {feature{feature::side}, end_of(a, 0), end_of(a, 1)}) {
      if (open.has(own) && of_a_.has(own)) propose({own, b});
    }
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
    vertex_floors floors{*approx_, moved_};
    try_planes(
        [&](const facet& f) { return !(floors.add(f) > most(list.ceiling, 0.0) + margin()); });
    try_corners([&](int i) { return !(floors[i] > most(list.ceiling, 0.0) + margin()); });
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
    return {approx_, list.normal, moved_.reach(list.normal) + limit_};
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
    const solid& a = moved_;
    const nearness in_front = ahead();
    for (int i = 0; i < approx_->b().vertices; ++i) {
      if (!qualify(i) || !in_front(i)) continue;
      propose(partners_of(a, approx_->vertex(i), list.ceiling, list.gap),
              {.kind = feature::vertex, .i = i});
    }
    for (int i = 0; i < approx_->b().vertices; ++i) {
      if (!qualify(i) || !in_front(i)) continue;
      approx_->pair->for_each_neighbour(i, [&](int j) {
        if (qualify(j) && (j < i || !in_front(j))) try_edge(most(i, j), least(i, j));
      });
    }
  }

  GRAZE_WHOLE void try_edge(int i, int j) {
    const V from = approx_->vertex(i), line = approx_->vertex(j) - from;
    if (is_apart_ && abs(dot(line, heading_)) > length(line) * spread_ + margin()) return;
    // Where a shape rests on a face, a plane keeps most edges further from it than the limit.
    const V toward = radial(from - moved_.middle(), line);
    if (const coarse clear =
            least(dot(toward, from), dot(toward, from + line)) - moved_.reach(toward);
        limit_ < 1 && clear > 0x1p-400 && square(clear) > limit_ * limit_ * dot(toward, toward))
      return;
    propose(arc::partners_of(*approx_, moved_, i, j, list.ceiling, scale_),
            {.kind = feature::edge, .i = i, .j = j});
  }

  const approximate_pair* approx_;
  arithmetic<tracked> numbers_;
  /// A face contact has no need of it.
  lazy<view<tracked>> view_;
  /// The view's heading, and A as far along it as the list is for.
  std::optional<exact_vector> exact_course_;
  V course_{};
  std::optional<screening> at_rest_;
  solid moved_{};
  coarse scale_;
  /// No pair of features that are further apart matters.
  double limit_ = 0;
  /// The normal lies within `spread_` of `heading_`.
  V heading_{};
  coarse spread_ = 2;
  bool is_apart_ = false;
  /// The features that may lead each curved shape along the normal.
  partners of_a_ = partners::all();
  partners of_b_ = partners::all();
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
