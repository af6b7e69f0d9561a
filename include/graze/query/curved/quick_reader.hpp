#pragma once

#include <graze/query/curved/quick_rounding.hpp>
#include <graze/query/curved/source.hpp>
#include <graze/query/curved/stored_parts.hpp>
#include <graze/query/curved/tasks.hpp>

#include <concepts>
#include <cstddef>
#include <limits>

namespace GRAZE_PER_TARGET::detail::curved {

/// Answers for the quick round as `reader` does, unless it is in `doubt` afterwards.
template <RoundsQuickly S>
class quick_reader : public quick_rounding<S> {
  using V = vec<S, d3>;

 public:
  quick_reader(const source<S>& pair, const rounds& work)
      : pair_(&pair), work_(&work), power_(work.approx.power), error_(work.error + power_) {}

  [[nodiscard]] const readings& found() const { return work_->found; }

  measured<S> length(std::size_t k) { return principal(value(k, power_), power_); }

  measured<S> distance(bool squared, rounding mode) {
    const quad gap = abs(value(0, power_));
    if (!squared) return principal(gap, power_, mode);
    return principal(gap * gap, power_ + most(top_bit(to_double(gap)), error_) + 2, mode);
  }

  V normal(std::size_t k, bool opposite = false) {
    return this->vector(negated_if(opposite != pair_->swapped(), values(k, 0)), work_->error);
  }

  result<V> point(std::size_t k) {
    return this->vector(values(k, power_) + this->lift(pair_->origin()), error_);
  }

  /// For a task that found the normal of a contact.
  result<anchor<S, d3>> witness_on(int side) {
    // A fixed-point remainder of zero is as easy to round as any.
    if constexpr (remainder_power<S>() != 0) {
      return anchor_on(side, point_slot(side));
    } else {
      const triple<coarse> n = roughly(values(normal_slot, 0));
      return anchor_on(side, point_slot(side),
                       stored_parts(work_->approx, pair_->shape(side), side, n));
    }
  }

  result<anchor<S, d3>> anchor_on(int side, std::size_t k, const known_parts<S>& known = {}) {
    const pose<S, d3> frame = pair_->shape(side).own_frame();
    triple<quad> place = values(k, power_);
    if (side == 1) place = place + this->lift.offset(frame.position(), pair_->origin());
    return this->anchor_in(frame, pair_->turned_back(side, place), error_, known);
  }

 private:
  measured<S> principal(const quad& x, int scale, rounding mode = rounding::nearest) {
    const S out = this->scalar(x, work_->error + scale, mode);
    this->doubt = this->doubt || spacing_power(out) < rounds::quick_blur + scale + 64;
    return {out};
  }

  /// The scalar's step at x is 2^this.
  static int spacing_power(const S& x) {
    if constexpr (std::floating_point<S>) {
      return top_bit(number::absolute(x)) - std::numeric_limits<S>::digits;
    } else {
      return top_bit(floating_lifter<S, coarse>{}(scalar_policy<S>::spacing(x)).value) - 1;
    }
  }

  [[nodiscard]] quad value(std::size_t k, int scale) const {
    return shifted(found().brief[k], scale);
  }
  [[nodiscard]] triple<quad> values(std::size_t k, int scale) const {
    return {value(k, scale), value(k + 1, scale), value(k + 2, scale)};
  }

  const source<S>* pair_;
  const rounds* work_;
  int power_;
  int error_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved
