// How far A goes before it meets B, once that is known to happen.
//
// The gap is convex in the distance gone, and each normal gives a tangent to it. So Newton's method
// closes in from before the meeting, and interval Newton encloses it. Where that fails, as on a
// graze, the distance is one of the pairings' `touch_times`.
#pragma once

#include <graze/query/curved/first_touch.hpp>

#include <algorithm>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// Bounded shapes can only meet where A has gone less than 2^this times its heading.
inline constexpr int bounded_travel = 6;

class traveller {
  using V = triple<coarse>;

 public:
  /// A is apart from B at `start`, and meets it no later than at `end`: with the radii, if
  /// `rounded`.
  traveller(const approximate_pair& approx, candidate_search& search, dyadic start, dyadic end,
            bool rounded)
      : approx_(&approx),
        search_(&search),
        start_(std::move(start)),
        end_(std::move(end)),
        rounded_(rounded),
        reach_(rounded ? approx.reach : 0) {
    guess_ = before_ = estimate_of(start_).clamped();
    if (guess_ > -0x1p50) approach();
  }

  /// Leaves A where they first touch. Of normals that tie there, the leaning along the heading
  /// picks the one that the approach ends with.
  template <Measuring T>
  GRAZE_NOINLINE way<T> arrive(view<T>& seen) {
    const T reach = rounded_ ? seen.reach : T{};
    way<T> out;
    if constexpr (view<T>::is_exact) {
      seen.move_to(first_time(seen, reach));
      out = least_overlap(seen, *search_);
      if (sign_of(reach) == 0) out.normal = crossing_normal(seen, out).value_or(out.normal);
    } else {
      out = enclose(seen, reach);
    }
    out.overlap = -reach;
    return out;
  }

 private:
  [[nodiscard]] V shift_at(double distance) const { return search_->heading() * coarse{distance}; }
  [[nodiscard]] double margin_at(double distance) const {
    return (1 + number::absolute(distance)) * (8 * approximation_margin);
  }

  /// To the plane that supports both shapes along a unit n. False if that is no further.
  bool step_along(const V& n) {
    const double slope = dot(n, search_->heading()).value;
    if (!(slope > 4 * approximation_margin)) return false;
    const double gap = (approx_->floor(n) - (*approx_)[0].reach(n)).value - reach_;
    const double next = gap / slope;
    if (!(next > guess_) || next > 0x1p50) return false;
    const auto rises = [&](int k) { return dot(n, approx_->direction(k)) > approximation_margin; };
    bool holds = true;
    for (int k = 0; k < approx_->b().directions; ++k) holds = holds && rises(k);
    if (holds) before_ = most(before_, next - margin_at(next) / slope);
    const double step = next - std::exchange(guess_, next);
    return step * slope > margin_at(next) * 0x1p-16;
  }

  /// It only proposes, so it may give up.
  GRAZE_NOINLINE void approach() {
    const outline& b = approx_->b();
    if (b.is_box || b.has_lines || (b.vertices == 3 && b.directions == 0)) {
      static_cast<void>(approx_->pair->any_facet([&](const facet& f, bool flipped) {
        const auto n =
            rough_normal(*approx_, {feature::plane, flipped, f.vertex, f.first, f.second});
        if (n) step_along(n->at);
        return false;
      }));
    }
    for (const V& n : {(*approx_)[0].axis, -(*approx_)[0].axis}) {
      if (b.directions == 0) step_along(n);
    }
    for (int count = 0; count < 40; ++count) {
      search_->cover(tracked::within(guess_, number::underflow_margin));
      const shortlist& list = search_->list;
      const double gap = -list.overlap - reach_;
      if (!(gap > margin_at(guess_) * 0x1p-16) || !step_along(list.normal)) return;
    }
  }

  template <number::Tracked T>
  way<T> enclose(view<T>& seen, const T& reach) {
    T place = guess_, step;
    for (int count = 0;; ++count) {
      seen.move_to(place);
      const way<T> out = least_overlap(seen, *search_);
      const T gap = -(out.overlap + reach);
      step = gap / dot(out.normal, seen.heading);
      const tracked size = nearby(step);
      if (!(size.error() < 1)) seen.numbers->doubt = true;
      if (seen.in_doubt()) return out;
      if (count < 3 && number::absolute(size.value) > 4 * size.slip) {
        place = middle_of(place + step);
        continue;
      }
      const double leeway = 2 * (number::absolute(size.value) + size.slip);
      seen.move_to(blurred(place, leeway));
      const way<T> there = least_overlap(seen, *search_);
      const T slope = dot(there.normal, seen.heading);
      const tracked stride = nearby(gap / slope);
      const double furthest = number::absolute(stride.value) + stride.error();
      if (seen.sign(slope) <= 0 || !(furthest < leeway)) seen.numbers->doubt = true;
      seen.move_to(place + gap / slope);
      return there;
    }
  }

  /// Whether the screen shows that A has met B by then.
  [[nodiscard]] bool is_past(double distance) const {
    const screening seen = screen{*approx_, shift_at(distance)}.run(false);
    if (seen.sign > 0 && (rounded_ || !(approx_->reach > 0))) return true;
    return approx_->b().directions == 0 && seen.floor > reach_ + margin_at(distance) &&
           dot(seen.normal, search_->heading()) < -approximation_margin;
  }

  /// If doubles can enclose the time, the shortlist has the pairing that it is of.
  [[nodiscard]] std::optional<tracked> enclose_roughly() {
    arithmetic<tracked> numbers{nullptr};
    view<tracked> seen = search_->seen().with(numbers);
    static_cast<void>(enclose(seen, rounded_ ? seen.reach : tracked{}));
    if (numbers.doubt || !search_->list.covers(seen.gone)) return std::nullopt;
    return search_->list.gone;
  }

  GRAZE_NOINLINE lazy_real first_time(view<lazy_real>& seen, lazy_real reach) {
    arithmetic<lazy_real>& in = *seen.numbers;
    const std::optional<tracked> rough = enclose_roughly();
    std::optional<double> after;
    for (double by = margin_at(guess_); !rough && !after && by < 1 + number::absolute(guess_);
         by *= 64) {
      if (is_past(guess_ + by)) after = guess_ + by;
    }
    if (rough) before_ = rough->value - 2 * rough->slip, after = rough->value + 2 * rough->slip;
    const bool has_moved = before_ > estimate_of(start_).clamped();
    first_touch exact{seen, *search_, reach, has_moved ? in(before_) : in(start_),
                      after ? in(*after) : in(end_ + abs(end_) + dyadic{1, 0})};
    // The screen cannot tell a slide along B from a miss.
    for (double by = margin_at(guess_) * 0x1p18; !after && by < 1; by *= 64) {
      if (guess_ + by > 2 * estimate_of(end_).clamped() + 1 || !(guess_ + by > before_)) break;
      if (const auto found = exact.probe(in(guess_ + by))) return *found;
      if (is_known_zero(exact.high - in(guess_ + by))) after = guess_ + by;
    }
    seen.move_to({});
    touch_times times{seen, reach};
    if (rough) {
      for (const lead& from : search_->list.leads) times.add(from.both);
    } else {
      add_nearby(times, after.value_or(estimate_of(end_).clamped()));
    }
    return exact.among(times.found);
  }

  GRAZE_NOINLINE void add_nearby(touch_times& times, double after) const {
    const bool is_in_range = before_ > -0x1p20 && after < 0x1p20;
    const sieve between{*approx_, search_->list.normal, shift_at(before_),
                        shift_at(after - before_)};
    const double limit = reach_ + margin_at(after - before_);
    static_cast<void>(any_pairing(*approx_->pair, [&](const pairing& both) {
      if (!is_in_range || !between.is_far(both, limit)) times.add(both);
      return false;
    }));
  }

  const approximate_pair* approx_;
  candidate_search* search_;
  dyadic start_;
  dyadic end_;
  bool rounded_;
  double reach_;
  double guess_ = 0;
  /// They are known to be apart until then.
  double before_ = 0;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
