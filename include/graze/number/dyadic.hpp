// Exact binary fractions of any size: the last stage for float and double.
#pragma once

#include <graze/number/arena.hpp>
#include <graze/number/constant.hpp>
#include <graze/number/digits.hpp>
#include <graze/number/wide.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace GRAZE_PER_TARGET::number {

/// mantissa·2^exponent
struct binary_parts {
  std::int64_t mantissa = 0;
  int exponent = 0;
};

/// An integer times a power of two. Short values live in the object, long ones on the heap;
/// or in an arena, if the number or one that it was made from was given one.
class dyadic {
 public:
  using number_tag = void;

  // The limbs are left unset: only those in use are ever read.
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default)
  constexpr dyadic() {}
  constexpr explicit dyadic(one) : dyadic(1, 0) {}
  /// mantissa·2^exponent
  constexpr dyadic(std::int64_t mantissa, int exponent)
      : form_{mantissa != 0 ? 1 : 0, exponent, mantissa < 0} {
    local_[0] = magnitude_of(mantissa);
  }
  constexpr explicit dyadic(const digits& x, arena* home = nullptr) : home_(home) {
    form_ = copy_digits(reserve(x.form.size), x);
  }
  template <int B, int F>
  // NOLINTNEXTLINE(google-explicit-constructor): it loses nothing.
  constexpr dyadic(const wide<B, F>& x) : dyadic(x.as_long().view()) {}
  constexpr dyadic(const dyadic& other) : dyadic(other.view(), other.home_) {}
  constexpr dyadic(dyadic&& other) noexcept { take(other); }
  // NOLINTEND(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default)

  constexpr dyadic& operator=(const dyadic& other) { return *this = dyadic{other}; }
  constexpr dyadic& operator=(dyadic&& other) noexcept {
    take(other);
    return *this;
  }
  constexpr ~dyadic() {
    if (heap_ != nullptr) release();
  }

  /// `write(limbs)` fills up to `room` limbs, and returns their form.
  template <std::invocable<limb*> Write>
  static constexpr dyadic written(int room, arena* home, const Write& write) {
    dyadic out;
    out.home_ = home;
    out.form_ = write(out.reserve(room));
    return out;
  }

  [[nodiscard]] constexpr digits view() const { return {limbs(), form_}; }
  [[nodiscard]] constexpr arena* home() const { return home_; }
  [[nodiscard]] constexpr arena* home_with(const dyadic& other) const {
    return home_ != nullptr ? home_ : other.home_;
  }

  /// Multiplies by 2^power.
  constexpr void shift(int power) { form_.exponent += power; }

  /// Drops all but the top `size` limbs.
  constexpr void truncate(int size) {
    const int extra = form_.size - size;
    if (extra <= 0) return;
    limb* const data = heap_ != nullptr ? heap_ : local_.data();
    for (int i = 0; i < size; ++i) data[i] = data[i + extra];
    form_ = {size, form_.exponent + extra * limb_bits, form_.negative};
  }

  friend constexpr dyadic operator+(const dyadic& a, const dyadic& b) { return sum(a, b, false); }
  friend constexpr dyadic operator-(const dyadic& a, const dyadic& b) { return sum(a, b, true); }
  friend constexpr dyadic operator-(const dyadic& x) { return dyadic{-x.view(), x.home_}; }
  GRAZE_NOINLINE friend constexpr dyadic operator*(const dyadic& a, const dyadic& b) {
    dyadic out;
    out.home_ = a.home_with(b);
    if (a.form_.size == 1 && b.form_.size == 1) {
      const limb_pair product = multiply_add(a.limbs()[0], b.limbs()[0]);
      out.local_[0] = product.low;
      out.local_[1] = product.high;
      out.form_ = {product.high != 0 ? 2 : 1, a.form_.exponent + b.form_.exponent,
                   a.form_.negative != b.form_.negative};
    } else if (a.form_.size != 0 && b.form_.size != 0) {
      out.form_ = multiply_digits(out.reserve(a.form_.size + b.form_.size), a.view(), b.view());
    }
    return out;
  }
  friend constexpr int sign_of(const dyadic& x) { return sign_of(x.form_); }
  friend constexpr dyadic abs(const dyadic& x) { return x.form_.negative ? -x : x; }

 private:
  static constexpr int local_limbs = 10;
  static_assert(local_limbs >= short_sum_limbs);

  GRAZE_NOINLINE static constexpr dyadic sum(const dyadic& a, const dyadic& b, bool subtract) {
    dyadic out;
    out.home_ = a.home_with(b);
    if (!add_if_short(out.local_.data(), out.form_, a.limbs(), a.form_, b.limbs(), b.form_,
                      subtract)) {
      out.form_ = add_digits(out.reserve(room_for_sum(a.form_, b.form_)), a.view(),
                             subtract ? -b.view() : b.view());
    }
    return out;
  }

  [[nodiscard]] constexpr const limb* limbs() const {
    return heap_ != nullptr ? heap_ : local_.data();
  }

  constexpr limb* reserve(int size) {
    if (size <= local_limbs) return local_.data();
    room_ = size;
    const auto count = static_cast<std::size_t>(size);
    heap_ =
        home_ == nullptr ? new limb[count] : static_cast<limb*>(home_->take(count * sizeof(limb)));
    return heap_;
  }

  GRAZE_NOINLINE constexpr void release() {
    if (home_ != nullptr)
      return home_->give_back(heap_, static_cast<std::size_t>(room_) * sizeof(limb));
    delete[] heap_;
  }

  GRAZE_NOINLINE constexpr void take(dyadic& other) {
    if (other.heap_ == nullptr) copy_digits(local_.data(), other.view());
    std::swap(heap_, other.heap_);
    std::swap(home_, other.home_);
    std::swap(room_, other.room_);
    form_ = std::exchange(other.form_, {});
  }

  limb* heap_ = nullptr;
  arena* home_ = nullptr;
  int room_ = 0;
  digit_form form_;
  std::array<limb, local_limbs> local_;
};

/// x·2^power
constexpr dyadic shifted(const dyadic& x, int power) {
  dyadic out = x;
  out.shift(power);
  return out;
}

template <int Power>
constexpr dyadic scaled(const dyadic& x) {
  return shifted(x, Power);
}

}  // namespace GRAZE_PER_TARGET::number
