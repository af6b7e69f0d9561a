#pragma once

#include <graze/query/curved/quick_rounding.hpp>
#include <graze/query/curved/rounds.hpp>
#include <graze/query/curved/source.hpp>

#include <cstddef>

namespace graze::detail::curved {

/// Answers for the quick round as `reader` does, unless it is in `doubt` afterwards.
template <RoundsQuickly S>
class quick_reader : public quick_rounding<S> {
  using V = vec<S, d3>;

 public:
  quick_reader(const source<S>& pair, const rounds& work)
      : pair_(&pair), work_(&work), power_(work.drawn.power), error_(work.error + power_) {}

  [[nodiscard]] const readings& found() const { return work_->found; }

  measured<S> length(std::size_t k) {
    const S out = this->scalar(value(k, power_), error_);
    const quad step = this->lift(scalar_policy<S>::spacing(out));
    this->doubt = this->doubt || step < shifted(quad{1}, rounds::quick_blur + power_ + 64);
    return {out};
  }

  V normal(std::size_t k, bool opposite = false) {
    return this->vector(negated_if(opposite != pair_->swapped(), values(k, 0)), work_->error);
  }

  result<V> point(std::size_t k) {
    return this->vector(values(k, power_) + this->lift(pair_->origin()), error_);
  }

  result<anchor<S, d3>> anchor_on(int side, std::size_t k) {
    const pose<S, d3> frame = pair_->shape(side).own_frame();
    return this->anchor_in(
        frame, this->lift.offset(frame.position(), pair_->origin()) + values(k, power_), error_);
  }

 private:
  [[nodiscard]] quad value(std::size_t k, int scale) const {
    return shifted(quad{found().values[k].exact()}, scale);
  }
  [[nodiscard]] triple<quad> values(std::size_t k, int scale) const {
    return {value(k, scale), value(k + 1, scale), value(k + 2, scale)};
  }

  const source<S>* pair_;
  const rounds* work_;
  int power_;
  int error_;
};

}  // namespace graze::detail::curved
