// The normal of least overlap: first among all pairings in doubles, then among the few that are
// left in as many bits as it takes.
#pragma once

#include <graze/query/curved/proposer.hpp>
#include <graze/query/curved/screen.hpp>

#include <concepts>
#include <cstddef>

namespace graze::detail::curved {

template <class T>
struct way {
  /// Without the radii.
  T overlap{};
  triple<T> normal{};
};

/// Keeps the best normal that it is offered. In doubles it also fills the shortlist.
template <class T>
class best_way {
  using V = triple<T>;
  static constexpr bool is_coarse = std::same_as<T, coarse>;

 public:
  way<T> best;

  best_way(const view<T>& seen, shortlist& list)
      : view_(&seen), list_(&list), shift_(roughly(seen.shift)) {}

  [[nodiscard]] bool found() const { return found_; }
  [[nodiscard]] double ceiling() const { return list_->ceiling; }

  GRAZE_NOINLINE void distrust(const pairing& both) {
    if constexpr (is_coarse) {
      if (!sieve{*view_->drawn, list_->normal, shift_}.is_far(both, list_->limit))
        list_->add({.both = both, .overlap = -number::largest_double});
    }
  }

  void offer(const V& n, const lead& from) {
    const sketch& drawn = *view_->drawn;
    const triple<coarse> rough = roughly(n);
    const coarse top = drawn[0].reach(rough) + dot(rough, shift_);
    // Any vertex of B gives a bound, and the pairing's own is the best guess.
    if (top - dot(rough, drawn.vertex(from.both.b.i)) > list_->ceiling) return;
    weigh(n, from, top);
  }

  /// Whether the best was nearly tied with another.
  [[nodiscard]] bool contested() const { return contested_; }

 private:
  GRAZE_NOINLINE void weigh(const V& n, lead from, coarse top) {
    const sketch& drawn = *view_->drawn;
    from.overlap = to_double(top - drawn.floor(roughly(n)));
    if (from.overlap > list_->ceiling) return;
    for (int k = 0; k < drawn.b().directions; ++k) {
      if (view_->sign(dot(n, view_->edge(0, direction_id(k)))) < 0) return;
    }
    if constexpr (is_coarse) {
      list_->ceiling =
          least(list_->ceiling, from.overlap + shortlist_margin * (1 + to_double(extent(shift_))));
      list_->add(from);
      consider({from.overlap, n}, from.flat);
    } else {
      consider({(*view_)[0].reach(n) - view_->floor(n), n}, from.flat);
    }
  }

  void consider(const way<T>& next, bool flat) {
    const T gain = best.overlap - next.overlap;
    if (!found_ || gain > view_->noise) {
      best = next;
      found_ = true;
      contested_ = flat;
      return;
    }
    if (gain < -view_->noise) return;
    const V turn = next.normal - best.normal;
    contested_ = contested_ || flat || extent(turn) > view<T>::power_of(-view_->bits * 3 / 4);
    const bool is_same = extent(turn) < view<T>::power_of(-view_->bits / 5);
    if (is_same ? sign_of(gain) > 0 : is_preferred(turn)) best = next;
  }

  [[nodiscard]] bool is_preferred(const V& turn) const {
    for (int k = 0; k < 4; ++k) {
      const T gain = dot(turn, view_->lean(k));
      if (abs(gain) > view<T>::power_of(-view_->bits / 4)) return sign_of(gain) > 0;
    }
    return false;
  }

  const view<T>* view_;
  shortlist* list_;
  triple<coarse> shift_;
  bool found_ = false;
  bool contested_ = false;
};

/// Tries every pairing that is near enough, and lists those that come close to the best.
GRAZE_NOINLINE inline way<coarse> survey(const view<coarse>& seen, shortlist& list) {
  const sketch& drawn = *seen.drawn;
  const screening nearby =
      list.shapes_meet ? screening{.gap = drawn.reach} : screen{drawn, seen.shift}.run(false);
  list.clear();
  list.shift = seen.shift;
  list.normal = nearby.normal;
  best_way sink{seen, list};
  double ceiling = list.ceiling;
  coarse front = number::largest_double;
  const auto is_behind = [&](int i) {
    return i >= 0 && dot(list.normal, seen.vertex(1, i)) > front;
  };
  static_cast<void>(any_pairing(*drawn.pair, [&](const pairing& both) GRAZE_FLATTEN {
    const auto& [a, b] = both;
    if (list.ceiling < ceiling) {
      ceiling = list.ceiling;
      list.limit = most(nearby.gap, ceiling) + shortlist_margin;
      if (list.shapes_meet || sink.best.overlap < 0) list.normal = sink.best.normal;
      front = seen[0].reach(list.normal) + list.limit;
    }
    // Only a search round a rim with nothing to narrow it costs more than the sieve.
    const bool is_far = b.kind == feature::vertex ? is_behind(b.i)
                        : b.kind == feature::edge
                            ? is_behind(b.i) && is_behind(b.j)
                            : (a.kind == feature::rim || b.kind == feature::rim) &&
                                  sieve{drawn, list.normal, seen.shift}.is_far(both, list.limit);
    if (!is_far) proposer{seen, sink, lead{both}}.run();
    return false;
  }));
  list.prune();
  // An open frustum's overlap can leap as a normal turns, so doubles can rule nothing out.
  if (drawn.b().directions > 1 && !drawn.b().has_lines) {
    list.clear();
    list.overflowed = true;
  }
  return sink.best;
}

inline way<coarse> deepest(const view<coarse>& seen, shortlist& list) { return survey(seen, list); }

template <class T>
GRAZE_NOINLINE way<T> deepest(const view<T>& seen, shortlist& list) {
  const triple<coarse> shift = roughly(seen.shift);
  if (extent(shift - list.shift) > shortlist_margin / 64) {
    view<coarse> rough{*seen.drawn, coarse_bits};
    if (seen.first_lean) rough.first_lean = roughly(*seen.first_lean);
    rough.move_to(shift);
    survey(rough, list);
  }
  best_way sink{seen, list};
  for (std::size_t i = 0; i < list.size && !list.overflowed; ++i) {
    // A search from scratch covers the lead before it.
    const lead* const next = i + 1 < list.size ? &list.leads[i + 1] : nullptr;
    if (next == nullptr || next->steady || next->both != list.leads[i].both)
      proposer{seen, sink, list.leads[i]}.run();
  }
  if (!sink.found()) {
    const sieve nearby{*seen.drawn, list.normal, shift};
    static_cast<void>(any_pairing(*seen.drawn->pair, [&](const pairing& both) {
      if (!nearby.is_far(both, list.limit)) proposer{seen, sink, lead{both}}.run();
      return false;
    }));
  }
  // A pairing that lost may have had its own close calls, which do not matter.
  seen.close_call = sink.contested();
  return sink.best;
}

}  // namespace graze::detail::curved
