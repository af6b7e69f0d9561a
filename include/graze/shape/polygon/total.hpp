#pragma once

#include <graze/number/wide.hpp>

namespace GRAZE_PER_TARGET::detail {

/// An exact sum of any number of terms up to 2^32.
template <class T>
struct running_total {
  T value{};

  void add(const T& term) { value = value + term; }
};

/// A width cannot grow round a loop, so this one has room for all terms from the start.
template <int Bits, int Fraction>
struct running_total<number::wide<Bits, Fraction>> {
  using roomy = number::wide<Bits + 32, Fraction>;
  roomy value{};

  void add(const roomy& term) {
    if constexpr (roomy::is_short) {
      value.store = value.store + term.store;
    } else {
      value.store.assign((value + term).as_long().view());
    }
  }
};

}  // namespace GRAZE_PER_TARGET::detail
