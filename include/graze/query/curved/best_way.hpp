// The normal of least overlap among those that the pairings offer.
#pragma once

#include <graze/query/curved/shortlist.hpp>
#include <graze/query/curved/view.hpp>

#include <concepts>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

template <class T>
struct way {
  /// Without the radii.
  T overlap{};
  triple<T> normal{};
  /// What offered it on B.
  feature by{};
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
  [[nodiscard]] double gap() const { return list_->gap; }

  GRAZE_NOINLINE void distrust(const pairing& both) {
    if constexpr (is_coarse) {
      if (!sieve{*view_->approx, list_->normal, shift_}.is_far(both, list_->limit))
        list_->add({.both = both, .overlap = -number::largest_double});
    }
  }

  GRAZE_NOINLINE void offer(const V& n, const lead& from) {
    const approximate_pair& approx = *view_->approx;
    const triple<coarse> rough = roughly(n);
    const coarse top = approx[0].reach(rough) + dot(rough, shift_);
    // Any vertex of B gives a bound, and the pairing's own is the best guess.
    if (top - dot(rough, approx.vertex(from.both.b.i)) > list_->ceiling) return;
    weigh(n, from, top);
  }

  /// Whether the best was nearly tied with another.
  [[nodiscard]] bool contested() const { return contested_; }

 private:
  GRAZE_NOINLINE void weigh(const V& n, lead from, coarse top) {
    const approximate_pair& approx = *view_->approx;
    const feature& by = from.both.b;
    const triple<coarse> rough = roughly(n);
    from.overlap =
        to_double(top - (from.is_lowest ? dot(rough, approx.vertex(by.i)) : approx.floor(rough)));
    if (from.overlap > list_->ceiling) return;
    int grazed = 0;
    for (int k = 0; k < approx.b().directions; ++k) {
      const coarse rise = dot(rough, approx.direction(k));
      if (rise > shortlist_margin) continue;
      if (view_->sign(dot(n, view_->edge(0, direction_id(k)))) < 0) return;
      ++grazed;
    }
    if constexpr (is_coarse) {
      // A slight turn clears one of B's directions. Between two there may be no way out nearby.
      if (grazed <= 1 || approx.b().has_lines) {
        const double margin = shortlist_margin * (1 + to_double(extent(shift_)));
        list_->ceiling = least(list_->ceiling, from.overlap + margin);
      }
      list_->add(from);
      consider({from.overlap, n, by}, from.flat);
    } else {
      const T floor = from.is_lowest ? dot(n, view_->vertex(1, by.i)) : view_->floor(n);
      consider({(*view_)[0].reach(n) - floor, n, by}, from.flat);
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

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
