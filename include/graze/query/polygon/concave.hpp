// The way out for a subject on the wrong side of a loop that has a dent.
//
// Going back over one edge's line may lead into another edge, so each candidate is tested exactly:
// back over each edge, back into each corner, and off each vertex that pokes into the subject's
// side. A subject that is kept out of the loop can also go past the whole loop along an edge's
// normal, which always frees it.
#pragma once

#include <graze/query/polygon/shift.hpp>

#include <cstdint>
#include <optional>
#include <utility>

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

  /// The shortest candidate that frees the subject. Of equal ones, it is of the earliest kind.
  [[nodiscard]] std::optional<shift<S>> shortest() const {
    std::optional<shift<S>> best;
    const auto consider = [&](const shift<S>& way, bool is_sure, bool takes_ties) {
      const int order = best ? way.versus(*best) : -1;
      const bool wins = order < 0 || (order == 0 && takes_ties && way.first.precedes(best->first));
      if (wins && (order == 0 || is_sure || frees(way))) best = way;
    };
    for_each_edge([&](const intrusion<S>& edge) {
      if (edge.exceeds(S{0})) consider({edge}, false, true);
    });
    const auto consider_later = [&](const shift<S>& way) { consider(way, false, false); };
    for_each_corner(consider_later);
    for_each_poke(consider_later);
    if (forbidden_.enclosed) {
      hull_cursor<S> cursor{loop_->hull()};
      for_each_edge([&](intrusion<S> edge) {
        edge.through = &cursor.furthest_right(*edge.b, *edge.a);
        consider({edge}, true, false);
      });
    }
    return best;
  }

 private:
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    for_each_intrusion(*subject_, loop_->points(), stay_left_, visit);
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
    std::optional<intrusion<S>> first, last;
    for_each_edge([&](const intrusion<S>& edge) {
      if (last) join(*last, edge);
      if (!first) first = edge;
      last = edge;
    });
    join(*last, *first);
  }

  /// Each way to back a side of the subject off a vertex, where the two could then rest in touch.
  template <class Visit>
  void for_each_poke(const Visit& visit) const {
    const outline<S>& sides = subject_->outline();
    const outline<S>& loop = loop_->outline();
    for (std::uint32_t i = 0; i < sides.size(); ++i) {
      const auto* a = &sides[i];
      const auto* b = &sides[i + 1];
      if (subject_->is_inside_out()) std::swap(a, b);
      for (std::uint32_t j = 0; j < loop.size(); ++j) {
        if (turn_at(*a, *b, loop[j]) > 0 && heading_across(*a, *b, loop[j], loop[j + 1]) <= 0 &&
            heading_across(*a, *b, loop[j], *loop.before(j)) <= 0) {
          visit(shift<S>{{a, b, a, j, &loop[j]}});
        }
      }
    }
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
