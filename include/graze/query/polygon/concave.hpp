// The way out for a subject on the wrong side of a loop that has a dent, or of several rings.
//
// Going back over one edge's line may lead into another edge, so each candidate is tested exactly:
// back over each edge, back into each corner, and off each vertex that pokes into the subject's
// side. A subject that is kept out of the loop can also go past the whole loop along an edge's
// normal, which always frees it.
//
// If none of those will do, the search is complete: the nearest free place has one vertex on an
// edge, or two vertices on edges that are not parallel, and it tries every such contact and pair.
//
// The answer's `edge` is the more violated of a corner's two, or the one that starts at the poking
// vertex. Each side of the subject is compared with each vertex of the loop, and the complete
// search compares pairs of those.
#pragma once

#include <graze/query/polygon/shift.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
class concave_search {
 public:
  /// The subject has to stay on the left of the loop if `stay_left`, else on its right.
  concave_search(const polygon<S>& subject, const polygon<S>& loop, bool stay_left)
      : subject_(&subject),
        loop_(&loop),
        stay_left_(stay_left),
        forbidden_(stay_left ? region<S>::outside_of(loop) : region<S>::solid_of(loop)) {}

  [[nodiscard]] bool is_needed() const {
    return regions_meet(region<S>::inside_of(*subject_), forbidden_, true);
  }

  /// The shortest candidate that frees the subject; empty if no translation does. Of equal ones, it
  /// is of the earliest kind.
  [[nodiscard]] std::optional<shift<S>> shortest() const {
    return shortest([](const shift<S>&) { return true; });
  }

  /// The same among those that pass `accept`. The last that it passes is the answer's translation.
  template <class Accept>
  [[nodiscard]] std::optional<shift<S>> shortest(const Accept& accept) const {
    std::optional<shift<S>> best;
    const auto consider = [&](const shift<S>& way, bool is_sure, bool takes_ties) {
      const int order = best ? way.versus(*best) : -1;
      const bool wins = order < 0 || (order == 0 && takes_ties && way.first.precedes(best->first));
      if (wins && (order == 0 || ((is_sure || frees(way)) && accept(way)))) best = way;
    };
    for_each_edge([&](const intrusion<S>& edge) {
      if (edge.exceeds(S{0})) consider({edge}, false, true);
    });
    const auto consider_later = [&](const shift<S>& way) { consider(way, false, false); };
    for_each_corner(consider_later);
    for_each_poke([&](const intrusion<S>& poke) {
      if (poke.exceeds(S{0})) consider_later({poke});
    });
    if (forbidden_.enclosed) {
      hull_cursor<S> cursor{loop_->hull()};
      for_each_edge([&](intrusion<S> edge) {
        edge.through = &cursor.furthest_right(*edge.b, *edge.a);
        consider({edge}, true, false);
      });
    }
    if (!best) for_each_rest(consider_later);
    return best;
  }

 private:
  intrusion<S> against(hull_cursor<S>& cursor, std::uint32_t i) const {
    return cursor.against(loop_->outline()[i], loop_->outline().end_of(i), i, stay_left_);
  }

  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    hull_cursor<S> cursor{subject_->hull()};
    for (std::uint32_t i = 0; i < loop_->edge_count(); ++i) visit(against(cursor, i));
  }

  /// Each way into a corner that closes round the subject, and one of whose edges it violates.
  template <class Visit>
  void for_each_corner(const Visit& visit) const {
    const auto join = [&](const intrusion<S>& before, const intrusion<S>& after) {
      const auto& in = stay_left_ ? before : after;
      const auto& out = stay_left_ ? after : before;
      if (turn_at(*in.a, *in.b, *out.b) > 0 && (in.exceeds(S{0}) || out.exceeds(S{0}))) {
        visit(shift<S>{in, out});
      }
    };
    const outline<S>& loop = loop_->outline();
    hull_cursor<S> cursor{subject_->hull()};
    for_each_edge([&](const intrusion<S>& edge) {
      const std::uint32_t next = loop.next(edge.edge, stay_left_ ? hand::left : hand::right);
      join(edge, against(cursor, next % loop.size()));
    });
  }

  /// Whether both edges at vertex v lead to the left of the line from a to b, or along it.
  static bool stays_beside(const region<S>& own, std::uint32_t v, const vec<S, d2>& a,
                           const vec<S, d2>& b) {
    const outline<S>& loop = *own.loop;
    return heading_across(a, b, loop[v], loop.end_of(v)) >= 0 &&
           heading_across(a, b, loop[v], *loop.before(v, own.side())) >= 0;
  }

  /// Each side of the subject with each vertex that it could rest against.
  template <class Visit>
  void for_each_poke(const Visit& visit) const {
    const outline<S>& sides = subject_->outline();
    const outline<S>& loop = loop_->outline();
    for (std::uint32_t i = 0; i < sides.size(); ++i) {
      const auto* a = &sides[i];
      const auto* b = &sides.end_of(i);
      if (subject_->is_inside_out()) std::swap(a, b);
      for (std::uint32_t j = 0; j < loop.size(); ++j) {
        if (stays_beside(forbidden_, j, *b, *a)) visit(intrusion<S>{a, b, a, j, &loop[j]});
      }
    }
  }

  /// Each way to make one contact of a vertex and an edge, or two.
  template <class Visit>
  GRAZE_NOINLINE void for_each_rest(const Visit& visit) const {
    const auto inside = region<S>::inside_of(*subject_);
    std::vector<intrusion<S>> contacts;
    for_each_edge([&](intrusion<S> edge) {
      for (std::uint32_t v = 0; v < inside.loop->size(); ++v) {
        edge.p = &(*inside.loop)[v];
        if (stays_beside(inside, v, *edge.a, *edge.b)) contacts.push_back(edge);
      }
    });
    for_each_poke([&](const intrusion<S>& poke) { contacts.push_back(poke); });
    for (const intrusion<S>& deep : contacts) {
      if (!deep.exceeds(S{0})) continue;
      if (const shift<S> way{deep}; lands_on_edge(deep, way)) visit(way);
      for (const intrusion<S>& other : contacts) {
        const int turn = heading_across(*deep.a, *deep.b, *other.a, *other.b);
        if (turn == 0) continue;
        const shift<S> way = turn > 0 ? shift<S>{deep, other} : shift<S>{other, deep};
        if (lands_on_edge(deep, way) && lands_on_edge(other, way)) visit(way);
      }
    }
  }

  /// For a way that puts the contact's vertex on the line of its edge.
  static bool lands_on_edge(const intrusion<S>& contact, const shift<S>& way) {
    using point = shifted_point<S>;
    if (contact.through != nullptr) {
      return lies_between(point{contact.a, &way}, point{contact.b, &way},
                          point{contact.through, nullptr});
    }
    return lies_between(point{contact.a, nullptr}, point{contact.b, nullptr},
                        point{contact.p, &way});
  }

  /// A shortest way out ends in touch, so one that does not can be passed over.
  [[nodiscard]] bool frees(const shift<S>& way) const {
    return rests_against(region<S>::inside_of(*subject_), way, forbidden_);
  }

  const polygon<S>* subject_;
  const polygon<S>* loop_;
  bool stay_left_;
  region<S> forbidden_;
};

}  // namespace GRAZE_PER_TARGET::detail
