// Takes values from RapidCheck's generators one after another.
#pragma once

#include <graze/concepts/target.hpp>

#include <rapidcheck.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace GRAZE_PER_TARGET::detail::gen {

/// Does what `*generator` does inside `rc::gen::exec`. That keeps its state in globals, so it would
/// confine checks and campaigns to one thread.
class sampler {
 public:
  explicit sampler(const rc::Random& random) : random_(random) {}

  /// A sequence of its own for each name.
  explicit sampler(std::uint64_t seed, std::string_view name = {}) : random_(seed) {
    for (const char c : name) {
      random_ = rc::Random{rc::Random::Key{random_.next(), static_cast<unsigned char>(c), 0, 0}};
    }
  }

  template <class T>
  rc::Shrinkable<T> shrinkable(const rc::Gen<T>& source) {
    return source(random_.split(), rc::kNominalSize);
  }

  template <class T>
  T operator()(const rc::Gen<T>& source) {
    return shrinkable(source).value();
  }

  std::uint64_t bits() { return (*this)(rc::gen::arbitrary<std::uint64_t>()); }

  /// Both ends included.
  long between(long low, long high) { return (*this)(rc::gen::inRange(low, high + 1)); }
  std::size_t below(std::size_t count) { return (*this)(rc::gen::inRange<std::size_t>(0, count)); }
  bool one_in(std::size_t count) { return below(count) == 0; }

  /// By reference, since drafts point to the schemas that are picked.
  template <class List>
  const auto& pick(const List& list) {
    return *(list.begin() + static_cast<std::ptrdiff_t>(below(list.size())));
  }

 private:
  rc::Random random_;
};

/// The counterpart of `rc::gen::exec`. It has no shrinks until `rc::gen::shrink` gives it some.
template <std::invocable<sampler&> Draw>
rc::Gen<std::invoke_result_t<Draw, sampler&>> sampled(const Draw& draw) {
  return [draw](const rc::Random& random, int) {
    sampler roll{random};
    return rc::shrinkable::just(draw(roll));
  };
}

}  // namespace GRAZE_PER_TARGET::detail::gen
