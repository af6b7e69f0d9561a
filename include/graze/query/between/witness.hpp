// The point and the normal of a meeting, as enclosures and as exact functions of the time.
#pragma once

#include <graze/number/algebraic_value.hpp>
#include <graze/query/between/search.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <tuple>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

template <std::size_t N>
class witness {
 public:
  using exact_vector = std::array<number::polynomial_quotient, N>;

  /// For a meeting that is not from the start.
  GRAZE_NOINLINE witness(moving_pair<N>& pair, const meeting<N>& met, bool strict)
      : pair_(&pair), time_(&met.time), side_(strict ? when::after : when::before) {
    const auto is_wide = [](const feature& f) { return f.level() == N - 1; };
    const auto wide = std::ranges::find_if(met.features, is_wide);
    if (strict && !pair.has_reach && met.features.size() > 1) {
      separation_test<N> test{pair, met.time, side_};
      for (const feature& f : met.features) {
        if (test.is_facet(f)) consider(f);
      }
    } else if (wide != met.features.end() || pair.has_reach) {
      nearest_ = wide != met.features.end() ? *wide : met.features[0];
    } else {
      find_nearest();
    }
    if (!is_wide(nearest_)) return;
    const auto height = [&](const auto& at) { return feature_view{at, nearest_}.residual(0); };
    const int side = pair.has_reach ? pair.sign(met.time, side_, height)
                                    : pair.event_sign(met.time, side_, nearest_);
    sense_ = strict && !pair.has_reach ? side : -side;
  }

  template <class Snapshot>
  [[nodiscard]] auto rough_normal(const Snapshot& at) const {
    const auto way = direction(at);
    return way * (typename Snapshot::number_type{number::one{}} / sqrt(dot(way, way)));
  }

  /// Without a reach the point lies on both pieces, and the `other` may show a coordinate better.
  template <class Snapshot>
  [[nodiscard]] auto rough_point(const Snapshot& at, const feature& f, bool other) const {
    const auto [top, bottom] = place(at, f, other);
    return top * (typename Snapshot::number_type{number::one{}} / bottom);
  }

  [[nodiscard]] GRAZE_NOINLINE exact_vector exact_normal() const {
    // Where it vanishes, its limit is along the first derivative that does not.
    auto way = direction(pair_->exact());
    std::array<int, N> signs{};
    for (int flip = 1;; flip *= static_cast<int>(side_)) {
      for (std::size_t k = 0; k < N; ++k)
        signs[k] = flip * pair_->time_of(*time_).sign_beside(way[k]);
      if (signs != std::array<int, N>{}) break;
      for (std::size_t k = 0; k < N; ++k) way[k] = way[k].derivative();
    }
    const number::polynomial size = dot(way, way);
    exact_vector out;
    for (std::size_t k = 0; k < N; ++k) {
      out[k] = {signs[k] != 0 ? way[k] * way[k] : number::polynomial{}, size, true, signs[k]};
    }
    return out;
  }

  [[nodiscard]] GRAZE_NOINLINE exact_vector exact_point(const feature& f) const {
    const auto [top, bottom] = place(pair_->exact(), f, false);
    exact_vector out;
    for (std::size_t k = 0; k < N; ++k) out[k] = {top[k], bottom};
    return out;
  }

 private:
  /// Out of `b`, at any length.
  template <class Placement>
  [[nodiscard]] auto direction(const Placement& at) const {
    const feature_view view{at, nearest_};
    const auto way = nearest_.level() == N - 1 ? view.normal() : view.gap(view.project());
    return negated_if(sense_ < 0, way);
  }

  template <class Placement>
  [[nodiscard]] auto place(const Placement& at, const feature& f, bool other) const {
    using T = typename Placement::number_type;
    const auto& motion = at.motion();
    const T unit = at.in_common(motion.unit);
    const std::size_t side = (f.of[0].count == 1) != other ? 0 : 1;
    if (!pair_->has_reach && f.of[side].count == 1) {
      return std::pair{at.vertex(side, f.of[side].ids[0]), unit};
    }
    const feature_view view{at, f};
    const auto foot = view.project();
    if (!pair_->has_reach) return std::pair{view.on(side, foot), unit * foot.scale};
    const T reach{motion.reach};
    return std::pair{view.on(1, foot) * reach - view.gap(foot) * T{motion.b_radius},
                     unit * foot.scale * reach};
  }

  /// Where edges or corners meet, the normal is the limit of the line between the nearest points.
  GRAZE_NOINLINE void find_nearest() {
    const auto visit = [&](const feature& f) {
      const bool is_off =
          time_->rough && sure_sign(feature_view{*time_->rough, f}.distance_squared()[0]) > 0;
      if (!is_off && pair_->foot_side(*time_, side_, f) > 0) consider(f);
      return false;
    };
    swept_boxes<N> boxes{*pair_};
    for (std::size_t period = 0; period < boxes.periods(); ++period) {
      for (std::size_t level = 0; level < N; ++level) boxes.any_feature(period, level, visit);
    }
  }

  /// Keeps the feature that is nearest just beside the moment, and of those the first by number.
  GRAZE_NOINLINE void consider(const feature& f) {
    if (!std::exchange(has_nearest_, true)) {
      nearest_ = f;
      return;
    }
    auto distance = feature_view{pair_->exact(), f}.distance_squared();
    if (!least_) least_ = feature_view{pair_->exact(), nearest_}.distance_squared();
    const int order = pair_->time_of(*time_).sign_beside(
        distance[0] * (*least_)[1] - (*least_)[0] * distance[1], static_cast<int>(side_));
    const auto key = [](const feature& g) { return std::tie(g.of[1].ids, g.of[0].ids); };
    if (order > 0 || (order == 0 && key(nearest_) <= key(f))) return;
    least_ = std::move(distance);
    nearest_ = f;
  }

  moving_pair<N>* pair_;
  const moment<N>* time_;
  when side_;
  feature nearest_{};
  bool has_nearest_ = false;
  std::optional<std::array<number::polynomial, 2>> least_;
  int sense_ = -1;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
