// How far A goes before it meets B, once that is known to happen.
//
// The gap is convex in the distance gone, and each normal gives a tangent to it. So Newton's method
// closes in from before the meeting. Of normals that tie there, the leaning along the motion picks
// the one that the approach ends with.
#pragma once

#include <graze/query/curved/deepest.hpp>

#include <concepts>

namespace GRAZE_PER_TARGET::detail::curved {

template <class T>
struct arrival {
  T distance{};
  way<T> out{};
};

template <class T>
class traveller {
  using V = triple<T>;

 public:
  /// A is at start + distance·heading, and meets B within `reach` of it.
  traveller(view<T>& seen, shortlist& list, const V& start, const V& heading, const T& reach)
      : view_(&seen), list_(&list), start_(start), heading_(heading), reach_(reach) {
    seen.first_lean = heading;
  }

  /// Leaves A there.
  arrival<T> at(const T& distance) {
    view_->move_to(start_ + heading_ * distance);
    return {distance, deepest(*view_, *list_)};
  }

  GRAZE_NOINLINE arrival<T> run(const T& guess) {
    arrival<T> here = at(guess);
    // On a graze, a guess may be past the first touch.
    for (T back = 0x1p-24; sign_of(here.distance) > 0 && is_level(here); back = shifted(back, 4)) {
      here = at(most(T{}, here.distance - back * (1 + here.distance)));
    }
    int boldness = 2;
    for (int count = 0; sign_of(slope(here)) > 0; ++count) {
      const T step = gap(here) / slope(here);
      const T next = most(T{}, here.distance + step);
      if (abs(gap(here)) < view<T>::power_of(-view_->bits * 3 / 4) * (1 + here.distance)) {
        if (slope(here) > view<T>::power_of(-view_->bits / 4)) here.distance = next;
        break;
      }
      if (sign_of(next - here.distance) == 0 || (count > 0 && sign_of(step) < 0)) break;
      if (count > 5 && leap(here, step, boldness)) continue;
      here = at(next);
    }
    view_->move_to(start_ + heading_ * here.distance);
    return here;
  }

 private:
  [[nodiscard]] T gap(const arrival<T>& x) const { return -(x.out.overlap + reach_); }
  [[nodiscard]] T slope(const arrival<T>& x) const { return dot(x.out.normal, heading_); }

  [[nodiscard]] bool is_level(const arrival<T>& x) const {
    return slope(x) < (gap(x) > view_->noise ? T{} : T{0x1p-10});
  }

  /// Toward a graze each step only halves the way. So it tries nearly twice the step, and more
  /// nearly each time that this leaves A short of B.
  bool leap(arrival<T>& here, const T& step, int& boldness) {
    const arrival<T> trial = at(here.distance + shifted(step, 1) - shifted(step, -boldness));
    const bool is_short =
        gap(trial) > view<T>::power_of(-view_->bits * 7 / 8) && sign_of(slope(trial)) > 0;
    boldness = is_short ? least(2 * boldness, view_->bits) : most(boldness / 4, 1);
    if (is_short) here = trial;
    return is_short;
  }

  view<T>* view_;
  shortlist* list_;
  V start_;
  V heading_;
  T reach_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved
