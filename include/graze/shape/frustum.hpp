#pragma once

#include <graze/shape/plane.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace graze {

/// What four half-spaces in 2D, or six in 3D, have in common, in a rigid frame. They may come in
/// any order, repeat, and leave a side open, but must meet in a corner (`no_corner`).
template <Scalar S, Dimension D>
class frustum {
 public:
  using scalar = S;
  using dimension = D;
  template <Scalar T>
  using with_scalar = frustum<T, D>;
  static constexpr const char* name = "frustum";
  static constexpr shape_traits traits{.frames = 1, .bounded = false, .from_planes = true};
  static constexpr std::size_t plane_count = 2 * D::size;
  using plane_array = std::array<half_space<S, D>, plane_count>;

  constexpr explicit frustum(const plane_array& planes, const pose<S, D>& frame = {})
      : frustum(try_make(planes, frame).value()) {}

  /// A list of another length is `degenerate`.
  static constexpr result<frustum> try_make(std::span<const half_space<S, D>> planes,
                                            const pose<S, D>& frame = {}) {
    if (planes.size() != plane_count) return errc::degenerate;
    frustum out{detail::valid{}, frame};
    for (std::size_t i = 0; i < plane_count; ++i) {
      out.planes_[i] = {planes[i].normal(), planes[i].origin(), planes[i].offset()};
    }
    out.find_corners_and_creases();
    if (out.corners_.size == 0) return errc::no_corner;
    return out;
  }

  static constexpr auto fields() {
    return detail::field_list(field{"planes", &frustum::planes},
                              detail::place("frame", &frustum::frame));
  }

  /// In the frame.
  [[nodiscard]] constexpr plane_array planes() const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return plane_array{
          half_space<S, D>{planes_[I].origin, planes_[I].normal, planes_[I].offset}...};
    }(std::make_index_sequence<plane_count>{});
  }
  [[nodiscard]] constexpr const pose<S, D>& frame() const { return frame_; }
  [[nodiscard]] constexpr bool is_bounded() const { return creases_.size == 0; }

  [[nodiscard]] constexpr detail::core<S, D> core() const {
    detail::core<S, D> out{detail::layout::frustum, static_cast<int>(corners_.size)};
    out.direction_count = static_cast<int>(creases_.size);
    out.planes = planes_;
    out.corners = {corners_.picks.data(), corners_.size};
    out.creases = {creases_.picks.data(), creases_.size};
    out.place_in(frame_);
    return out;
  }

 private:
  /// Choices of planes. A corner or an open crease is known by the set of planes that it lies in.
  struct choice_list {
    std::array<detail::plane_choice, 8> picks{};
    std::size_t size = 0;
    std::uint64_t seen = 0;

    /// `side(i)` is positive if the candidate is outside plane i, and zero if it is on it.
    template <class Side>
    constexpr void offer(const detail::plane_choice& pick, const Side& side) {
      unsigned on = 0;
      for (std::size_t i = 0; i < plane_count; ++i) {
        const int found = side(i);
        if (found > 0) return;
        if (found == 0) on |= 1U << i;
      }
      // Six planes have eight corners at most; only `plain` arithmetic finds more.
      if (((seen >> on) & 1) == 0 && size < picks.size()) picks[size++] = pick;
      seen |= std::uint64_t{1} << on;
    }
  };

  constexpr frustum(detail::valid, const pose<S, D>& frame) : frame_(frame) {}

  template <class F>
  static constexpr int sign(const F& formula) {
    return detail::search<S>([&](auto lift) { return lift.sign(formula(lift)); });
  }

  constexpr void offer_corner(detail::plane_choice pick) {
    const auto corner = [&](auto lift) { return detail::corner_of(lift, planes_.data(), pick); };
    const int handedness = sign([&](auto lift) { return corner(lift).d; });
    if (handedness == 0) return;
    if (handedness < 0) std::swap(pick[0], pick[1]);
    corners_.offer(pick, [&](std::size_t i) {
      if (i == pick[0] || i == pick[1] || i == pick[D::size - 1]) return 0;
      return sign([&](auto lift) {
        const auto p = corner(lift);
        return dot(lift(planes_[i].normal), p.a) - planes_[i].level(lift) * p.d;
      });
    });
  }

  constexpr void offer_crease(const detail::plane_choice& pick) {
    const auto crease = [&](auto lift) { return detail::crease_of(lift, planes_.data(), pick); };
    if (sign([&](auto lift) { return length_squared(crease(lift)); }) == 0) return;
    creases_.offer(pick, [&](std::size_t i) {
      if (i == pick[0] || i == pick[D::size - 2]) return 0;
      return sign([&](auto lift) { return dot(lift(planes_[i].normal), crease(lift)); });
    });
  }

  constexpr void find_corners_and_creases() {
    for (std::uint8_t i = 0; i < plane_count; ++i) {
      for (std::uint8_t j = 0; j < plane_count; ++j) {
        offer_crease({i, j});
        if (D::size == 2 && i < j) offer_corner({i, j});
        for (std::uint8_t k = 0; D::size == 3 && i < j && k < i; ++k) offer_corner({i, j, k});
      }
    }
  }

  std::array<detail::plane_equation<S, D>, plane_count> planes_{};
  pose<S, D> frame_;
  choice_list corners_;
  choice_list creases_;
};

}  // namespace graze
