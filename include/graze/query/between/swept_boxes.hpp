// Boxes round the paths of two pieces' vertices, for each of a few equal periods, and the features
// that they leave in play.
#pragma once

#include <graze/query/between/moving_pair.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::between {

template <std::size_t N>
struct rough_box {
  std::array<double, N> low{};
  std::array<double, N> high{};

  static rough_box round(const column<tracked, N>& p) {
    rough_box out;
    for (std::size_t k = 0; k < N; ++k) {
      out.low[k] = lower_bound(p[k]);
      out.high[k] = upper_bound(p[k]);
    }
    return out;
  }

  void merge(const rough_box& other) {
    for (std::size_t k = 0; k < N; ++k) {
      low[k] = std::min(low[k], other.low[k]);
      high[k] = std::max(high[k], other.high[k]);
    }
  }

  /// Holds each point of it plus one of the other's, plus up to `margin` on each axis.
  [[nodiscard]] rough_box plus(const rough_box& other, double margin) const {
    const auto exactly = [](double x) { return tracked::within(x, number::underflow_margin); };
    rough_box out;
    for (std::size_t k = 0; k < N; ++k) {
      out.low[k] = lower_bound(exactly(low[k]) + exactly(other.low[k]) - exactly(margin));
      out.high[k] = upper_bound(exactly(high[k]) + exactly(other.high[k]) + exactly(margin));
    }
    return out;
  }

  [[nodiscard]] bool meets(const rough_box& other) const {
    bool all = true;
    for (std::size_t k = 0; k < N; ++k) all &= low[k] <= other.high[k] && other.low[k] <= high[k];
    return all;
  }
};

/// Without a filter there is one period, and all boxes meet.
template <std::size_t N>
class swept_boxes {
  using box = rough_box<N>;

 public:
  GRAZE_NOINLINE explicit swept_boxes(const moving_pair<N>& pair)
      : pair_(&pair),
        first_b_(pair.skeletons[0].vertex_count()),
        stride_(first_b_ + pair.skeletons[1].vertex_count()) {
    if (pair.rough && (pair.rough->pieces[0].turns || pair.rough->pieces[1].turns)) periods_ = most;
    boxes_.resize((periods_ + 1) * stride_);
    if (pair.rough) fill(*pair.rough);
  }

  [[nodiscard]] std::size_t periods() const { return periods_; }
  [[nodiscard]] double start_of(std::size_t period) const {
    return static_cast<double>(period) / static_cast<double>(periods_);
  }
  [[nodiscard]] bool may_meet(std::size_t period) const {
    return wholes_[period][0].meets(wholes_[period][1]);
  }
  [[nodiscard]] bool may_start_together() const { return starts_[0].meets(starts_[1]); }

  /// Whether `visit(feature)` holds for one of that level that first comes into play in the period.
  template <class Visit>
  bool any_feature(std::size_t period, std::size_t level, const Visit& visit) {
    if (!may_meet(period)) return false;
    for (std::size_t own = 0; own <= level; ++own) {
      near_.clear();
      for (const element& b : pair_->skeletons[1].of(level - own)) {
        const box round = box_of(period, 1, b);
        if (round.meets(wholes_[period][0])) near_.push_back({&b, round});
      }
      for (const element& a : pair_->skeletons[0].of(own)) {
        const box round = box_of(period, 0, a);
        if (!round.meets(wholes_[period][1])) continue;
        for (const auto& [b, other] : near_) {
          if (round.meets(other) && is_new(period, a, *b) && visit(feature{{a, *b}})) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr std::size_t most = 4;

  struct boxed {
    const element* which;
    box round;
  };

  [[nodiscard]] box box_of(std::size_t period, std::size_t side, const element& e) const {
    const box* const row = &boxes_[period * stride_ + side * first_b_];
    box out = row[e.ids[0]];
    for (std::size_t i = 1; i < e.count; ++i) out.merge(row[e.ids[i]]);
    return out;
  }

  [[nodiscard]] bool is_new(std::size_t period, const element& a, const element& b) const {
    for (std::size_t earlier = 0; earlier < period; ++earlier) {
      if (may_meet(earlier) && box_of(earlier, 0, a).meets(box_of(earlier, 1, b))) return false;
    }
    return true;
  }

  void fill(const pair_motion<tracked, N>& motion) {
    const tracked unit{number::one{}};
    std::array<box, 2> places{};
    std::array<std::array<tracked, 2 * (N - 1)>, 2> quaternions{};
    for (std::size_t step = 0; step <= periods_; ++step) {
      const snapshot<N> at{motion, step == 0 ? tracked{} : unit * exactly(start_of(step))};
      for (std::size_t side = 0; side < 2; ++side) {
        const piece_motion<tracked, N>& piece = motion.pieces[side];
        const tracked reach = side == 0 ? motion.reach : tracked{};
        const box place = box::round(at.along(piece.position));
        const tracked shrink = piece.turns ? unit / at.weighted(side, unit) : unit;
        const tracked bulge = piece.turns ? sagitta(at, piece, quaternions[side]) : tracked{};
        box passed = place;
        passed.merge(std::exchange(places[side], place));
        box* const row = &boxes_[step * stride_ + side * first_b_];
        for (std::size_t i = 0; i < piece.vertices.size(); ++i) {
          row[i] = box::round(piece.turns ? at.arm(side, i) * shrink : at.arm(side, i));
          if (step == 0) {
            grow(starts_[side], row[i], i);
            continue;
          }
          const auto& own = piece.vertices[i].start;
          const tracked margin = piece.turns ? reach + bulge * sqrt(dot(own, own)) : reach;
          box& swept = *(row + i - stride_);
          swept.merge(row[i]);
          swept = swept.plus(passed, upper_bound(margin));
          grow(wholes_[step - 1][side], swept, i);
        }
        if (step == 0) starts_[side] = starts_[side].plus(place, upper_bound(reach));
      }
    }
  }

  static tracked exactly(double x) { return tracked::within(x, number::underflow_margin); }

  static void grow(box& all, const box& more, std::size_t index) {
    if (index == 0) all = more;
    all.merge(more);
  }

  /// A vertex turns about one axis by half a turn at most, so it stays within the sagitta of its
  /// chord. This is that of a unit circle, since the quaternion `last`, which it updates.
  static tracked sagitta(const snapshot<N>& at, const piece_motion<tracked, N>& piece,
                         std::array<tracked, 2 * (N - 1)>& last) {
    tracked both, old_norm, new_norm;
    for (std::size_t k = 0; k < last.size(); ++k) {
      const tracked part = at.along(piece.quaternion[k]);
      both = both + part * last[k];
      old_norm = old_norm + last[k] * last[k];
      new_norm = new_norm + part * part;
      last[k] = part;
    }
    return tracked{number::one{}} - both / sqrt(old_norm * new_norm);
  }

  const moving_pair<N>* pair_;
  std::size_t first_b_;
  std::size_t stride_;
  std::size_t periods_ = 1;
  std::vector<box> boxes_;
  std::array<std::array<box, 2>, most> wholes_{};
  std::array<box, 2> starts_{};
  std::vector<boxed> near_;
};

}  // namespace GRAZE_PER_TARGET::detail::between

GRAZE_PRECISE_END
