// Exact binary fractions of any size: the last stage for float and double.
#pragma once

#include <graze/number/constant.hpp>
#include <graze/number/digits.hpp>
#include <graze/number/wide.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace graze::number {

/// An integer times a power of two. Short values live in the object, long ones on the heap.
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
  constexpr explicit dyadic(const digits& x) { form_ = copy_digits(reserve(x.form.size), x); }
  template <int B, int F>
  // NOLINTNEXTLINE(google-explicit-constructor): it loses nothing.
  constexpr dyadic(const wide<B, F>& x) : dyadic(x.as_long().view()) {}
  constexpr dyadic(const dyadic& other) : dyadic(other.view()) {}
  constexpr dyadic(dyadic&& other) noexcept { take(other); }
  // NOLINTEND(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default)

  constexpr dyadic& operator=(const dyadic& other) { return *this = dyadic{other}; }
  constexpr dyadic& operator=(dyadic&& other) noexcept {
    take(other);
    return *this;
  }
  constexpr ~dyadic() { delete[] heap_; }

  [[nodiscard]] constexpr digits view() const { return {limbs(), form_}; }

  friend constexpr dyadic operator+(const dyadic& a, const dyadic& b) { return sum(a, b, false); }
  friend constexpr dyadic operator-(const dyadic& a, const dyadic& b) { return sum(a, b, true); }
  friend constexpr dyadic operator-(const dyadic& x) { return dyadic{-x.view()}; }
  GRAZE_NOINLINE friend constexpr dyadic operator*(const dyadic& a, const dyadic& b) {
    dyadic out;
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
    heap_ = new limb[static_cast<std::size_t>(size)];
    return heap_;
  }

  GRAZE_NOINLINE constexpr void take(dyadic& other) {
    if (other.heap_ == nullptr) copy_digits(local_.data(), other.view());
    std::swap(heap_, other.heap_);
    form_ = std::exchange(other.form_, {});
  }

  limb* heap_ = nullptr;
  digit_form form_;
  std::array<limb, local_limbs> local_;
};

template <int Power>
constexpr dyadic scaled(const dyadic& x) {
  digits moved = x.view();
  moved.form.exponent += Power;
  return dyadic{moved};
}

}  // namespace graze::number
