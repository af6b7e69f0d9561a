// The separating axes of two boxes: each one's face normals and, in 3D, the cross products of their
// edges. Every facet of their differences lies across one of them.
#pragma once

#include <graze/query/convex/short_list.hpp>
#include <graze/query/convex/support_set.hpp>
#include <graze/query/convex/tie_break.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

template <Scalar S, Dimension D>
class box_axes {
  static constexpr std::size_t N = D::size;
  /// `a`'s faces, then `b`'s, then edge i of `a` with edge j of `b`.
  static constexpr std::size_t count = N == 2 ? 4 : 15;
  static constexpr unsigned own_faces = (1U << N) - 1;
  static constexpr std::size_t padded_count = std::bit_ceil(count);
  using value = number::enclosed<number::coarse>;
  using lanes = number::double_lanes;

 public:
  /// Some axis surely parts the boxes by more than their radii and the margin.
  bool is_apart = false;

  GRAZE_WHOLE explicit box_axes(const prepared_pair<S, D>& pair) {
    const auto half = [&](int side) {
      return scaled<-1>(pair.box_end(side, 1) - pair.box_end(side, 0));
    };
    const auto center = [&](int side) {
      return scaled<-1>(pair.box_end(side, 1) + pair.box_end(side, 0));
    };
    auto half_a = half(0), half_b = half(1);
    auto turn = pair.relative;
    auto offset = (turn * center(1) + pair.lead()) - center(0);
    value reach = pair.reach() + pair.margin();
    double least = number::largest_double;
    // All axes of one kind have one error.
    const auto note = [&](std::size_t axis, const value& radii, const value& along, double size) {
      value overlap = radii - abs(along);
      overlaps_[axis] = overlap.mid.value, alongs_[axis] = along.mid.value, sizes_[axis] = size;
      errors_[kind_of(axis)] = upper_bound(value{{}, overlap.size, overlap.error});
      least = overlap.mid.value < least ? overlap.mid.value : least;
    };
    const auto is_parted = [&] {
      return is_apart = least + errors_[0] + errors_[1] + errors_[2] <
                        -upper_bound(reach) * number::bound_slack;
    };
    constexpr double unit = 1;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k)
      note(k, half_a[k] + dot(abs(turn.row(k)), half_b), offset[k], unit);
    if (is_parted()) return;
    GRAZE_UNROLL
    for (std::size_t k = count; k < padded_count; ++k) drop(k);
    if (pair.is_aligned) {
      for (std::size_t k = N; k < count; ++k) drop(k);
      return;
    }
    GRAZE_UNROLL
    for (std::size_t k = 0; k < N; ++k)
      note(N + k, half_b[k] + dot(abs(turn.axis(k)), half_a), dot(turn.axis(k), offset), unit);
    if (is_parted()) return;
    if constexpr (N == 3) {
      GRAZE_UNROLL
      for (std::size_t i = 0; i < 3; ++i) {
        GRAZE_UNROLL
        for (std::size_t j = 0; j < 3; ++j) {
          const std::size_t k = (i + 1) % 3, l = (i + 2) % 3, m = (j + 1) % 3, n = (j + 2) % 3;
          value upper = turn.row(k)[j], lower = turn.row(l)[j];
          value radii = (half_a[k] * abs(lower) + half_a[l] * abs(upper)) +
                        (half_b[m] * abs(turn.row(i)[n]) + half_b[n] * abs(turn.row(i)[m]));
          const double size = (square(upper.mid) + square(lower.mid)).value;
          note(6 + 3 * i + j, radii, offset[l] * upper - offset[k] * lower, size);
          least_size_ = size < least_size_ ? size : least_size_;
        }
      }
      is_parted();
    } else {
      least_size_ = square(turn.rows[1].x * turn.rows[1].y).value;
    }
  }

  /// Aims along the axis of least overlap. If the boxes meet, that is proved, with the tie rule.
  /// False if it takes the exact search.
  GRAZE_WHOLE bool choose(certifier<S, D>& signs, const vec<S, D>& preferred) {
    if (!(least_size_ > parallel_size(signs))) [[unlikely]] {
      drop_repeats(signs);
    }
    const std::size_t best = likeliest();
    signs.aim(axis_of(best, false));
    const double most = overlaps_[best] + error_of(best);
    if (most < 0) return true;
    // No facet that is further than this can be the nearest.
    const double bar = distance_bound(signs, best, most);
    slack_ = bar * length_error(signs);
    const unsigned rivals = within(bar) & live_;
    if ((rivals & ~(1U << best)) == 0 && is_far_side_beyond(best, bar)) [[likely]] {
      return true;
    }
    return settle(signs, rivals | 1U << best, bar, preferred);
  }

 private:
  static constexpr std::size_t kind_of(std::size_t k) { return k < N ? 0 : k < 2 * N ? 1 : 2; }
  [[nodiscard]] double error_of(std::size_t k) const { return errors_[kind_of(k)]; }

  /// It will seem far away.
  void drop(std::size_t k) {
    overlaps_[k] = 0x1p100, alongs_[k] = 0, sizes_[k] = 1;
    live_ &= ~(1U << k);
  }

  /// A cross product of edges is part of a column of the rotation. This covers its error, and the
  /// roundings of its length and of the comparisons with it.
  static double length_error(const certifier<S, D>& signs) {
    auto part = signs.filter->relative.axis(0);
    return value::after({}, 1, part.error, 8).radius();
  }

  /// No less than the distance of a facet across axis k that overlaps by up to `most`.
  [[nodiscard]] double distance_bound(const certifier<S, D>& signs, std::size_t k,
                                      double most) const {
    auto overlap = number::exactly<number::coarse>(most, most);
    if (k < 2 * N) return upper_bound(overlap);
    value size{number::square_root(sizes_[k]), 1, length_error(signs)};
    return sure_sign(size) > 0 ? upper_bound(overlap / size) : number::infinite_double;
  }

  /// Whether a facet with at least this overlap is surely further than `bar`. For doubles, or
  /// lanes.
  template <class T>
  [[nodiscard]] auto is_beyond(T overlap, T size, double bar) const {
    const T least = overlap - slack_;
    return least * lanes::absolute(least) > bar * bar * size;
  }

  [[nodiscard]] bool is_far_side_beyond(std::size_t k, double bar) const {
    return is_beyond(overlaps_[k] + 2 * number::absolute(alongs_[k]) - 3 * error_of(k), sizes_[k],
                     bar);
  }

  [[nodiscard]] lanes::values errors_from(std::size_t first) const {
    return lanes::gather(first, [&](std::size_t k) { return error_of(k); });
  }

  /// A bit for each axis whose near facet may be no further than `bar`.
  [[nodiscard]] unsigned within(double bar) const {
    lanes::bits beyond{};
    GRAZE_UNROLL
    for (std::size_t k = 0; k < padded_count; k += lanes::width) {
      const auto is_far =
          is_beyond(lanes::load(&overlaps_[k]) - errors_from(k), lanes::load(&sizes_[k]), bar);
      beyond |= is_far ? (lanes::bits{} + 1) << (lanes::numbers + k) : lanes::bits{};
    }
    return ~static_cast<unsigned>(lanes::lane(beyond, 0) | lanes::lane(beyond, lanes::width - 1));
  }

  /// Each squared distance carries its axis's number in its last bits.
  [[nodiscard]] std::size_t likeliest() const {
    constexpr std::uint64_t mask = padded_count - 1;
    lanes::values least = lanes::values{} + 0x1p100;
    GRAZE_UNROLL
    for (std::size_t k = 0; k < padded_count; k += lanes::width) {
      const auto most = lanes::load(&overlaps_[k]) + errors_from(k);
      auto order = most * lanes::absolute(most);
      if (k >= 2 * N) order /= lanes::load(&sizes_[k]) + 0x1p-500;
      least = lanes::lesser(std::bit_cast<lanes::values>(
                                (std::bit_cast<lanes::bits>(order) & ~mask) | (lanes::numbers + k)),
                            least);
    }
    return static_cast<std::size_t>(std::bit_cast<std::uint64_t>(lanes::least_of(least)) & mask);
  }

  /// The cross product of parallel edges seems no longer than the root of this.
  static double parallel_size(const certifier<S, D>& signs) {
    return 16 * signs.filter->relative.error * signs.filter->relative.error;
  }

  /// If two edges are parallel, each axis of edges and one of `b`'s faces only repeats another.
  GRAZE_NOINLINE void drop_repeats(certifier<S, D>& signs) {
    for (std::size_t k = 0; live_ != own_faces && k < (N == 2 ? 2 : 9); ++k) {
      const double size =
          N == 2 ? square(signs.filter->relative.rows[1][k]).value : sizes_[(6 + k) % count];
      edge_id e{0, 0, 1 << (N == 2 ? 0 : k / 3)}, f{1, 0, 1 << k % 3};
      if (size > parallel_size(signs) || !are_parallel(signs, e, f)) continue;
      live_ &= N == 2 ? own_faces : ((1U << 6) - 1) & ~(8U << k % 3);
    }
    for (std::size_t k = 0; k < count; ++k) {
      if ((live_ >> k & 1) == 0) drop(k);
    }
  }

  GRAZE_NOINLINE bool are_parallel(certifier<S, D>& signs, const edge_id& e,
                                   const edge_id& f) const {
    signs.aim(axis_of(0, false));
    return signs.sign_past_filter([=](const auto& g) {
      return length_squared(cross(g.heading(e), g.heading(f)));
    }) == 0;
  }

  /// Toward `b`'s centre, unless it is the `far_side`.
  [[nodiscard]] contact_axis<S, D> axis_of(std::size_t k, bool far_side) const {
    const auto edge = [](std::size_t side, std::size_t i) {
      return edge_id{static_cast<int>(side), 0, 1 << i % N};
    };
    contact_axis<S, D> out{.rank = N - 1, .reversed = (alongs_[k] < 0) != far_side};
    if constexpr (N == 2) {
      out.edges = {edge(k / 2, k + 1)};
      out.reversed = out.reversed != (k % 2 == 0);
    } else {
      out.edges = k < 6 ? std::array{edge(k / 3, k + 1), edge(k / 3, k + 2)}
                        : std::array{edge(0, k / 3 - 2), edge(1, k)};
    }
    return out;
  }

  /// The sign of how much further the facet that is aimed at lies than `other`.
  static int compare_overlaps(certifier<S, D>& signs, const contact_axis<S, D>& other) {
    return signs.sign([&other, base = signs.axis().base](const auto& g) {
      auto n = normal_of(g, other);
      // All differences of two boxes have one divisor.
      return two_roots{-dot(g.normal(), g.gap(base).a), g.squared(n), dot(n, g.gap(other.base).a),
                       g.size};
    });
  }

  /// Whether the normal that is aimed at is nearer than `other`'s to the first direction that
  /// tells.
  static bool leans_more(certifier<S, D>& signs, const contact_axis<S, D>& other,
                         const vec<S, D>& preferred) {
    for (const vec<S, D>& lean : tie_break_directions(preferred)) {
      const int order = is_zero(lean) ? 0 : signs.sign([&](const auto& g) {
        auto n = normal_of(g, other);
        auto way = g.from_world(lean);
        return two_roots{dot(g.normal(), way), g.squared(n), -dot(n, way), g.size};
      });
      if (order != 0) return order > 0;
    }
    return false;
  }

  /// Compares the facets that the filter could not tell apart.
  GRAZE_NOINLINE bool settle(certifier<S, D>& signs, unsigned rivals, double bar,
                             const vec<S, D>& preferred) const {
    std::optional<contact_axis<S, D>> best;
    // Those through zero. They meet at right angles if they are all `a`'s faces.
    short_list<contact_axis<S, D>, 2 * count> touching;
    bool are_own_faces = true;
    for (std::size_t i = 0; i < 2 * count; ++i) {
      const std::size_t k = i / 2;
      if ((rivals >> k & 1) == 0 || (i % 2 == 1 && is_far_side_beyond(k, bar))) continue;
      signs.aim(axis_of(k, i % 2 == 1));
      contact_sides sides;
      if (!find_supports(signs, sides)) continue;
      const int overlap = core_overlap_sign(signs);
      if (overlap < 0) return true;
      if (overlap == 0) touching.push(signs.axis());
      are_own_faces = are_own_faces && (overlap > 0 || k < N);
      const int order = best && touching.size() == 0 ? compare_overlaps(signs, *best) : -1;
      if (order < 0 || (order == 0 && leans_more(signs, *best, preferred))) best = signs.axis();
    }
    if (touching.size() > 1)
      best = are_own_faces ? first_to_part(signs, touching, preferred) : std::nullopt;
    if (touching.size() == 1) best = touching[0];
    if (best) signs.aim(*best);
    return best.has_value();
  }

  /// The first tie-break direction that leaves some of the facets decides, if it leaves just one.
  template <class List>
  static std::optional<contact_axis<S, D>> first_to_part(certifier<S, D>& signs,
                                                         const List& touching,
                                                         const vec<S, D>& preferred) {
    std::optional<contact_axis<S, D>> found;
    std::size_t left = 0;
    any_parting_direction(preferred, [&](const vec<S, D>& lean) {
      for (std::size_t k = 0; k < touching.size(); ++k) {
        signs.aim(touching[k]);
        if (lean_of(signs, lean) <= 0) continue;
        found = touching[k];
        ++left;
      }
      return left > 0;
    });
    return left == 1 ? found : std::nullopt;
  }

  /// The overlap, and where `b`'s centre is from `a`'s, both times the axis's length; and that
  /// length's square.
  std::array<double, padded_count> overlaps_, alongs_, sizes_;  // NOLINT(*-member-init)
  /// Of the cross products of edges. In 2D it is no more than theirs.
  double least_size_ = 1;
  /// Of the overlaps of `a`'s faces, `b`'s, and edges.
  std::array<double, 3> errors_{};
  /// What an axis's length may add to an overlap that is as far as the bar.
  double slack_ = 0;
  unsigned live_ = (1U << count) - 1;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
