// RapidCheck's shrinks, applied to the tree that the field lists give, so no shape needs a rule.
#pragma once

#include <graze/testing/places.hpp>

#include <rapidcheck.h>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

/// About the bits that it takes to write. Every shrink has fewer, so shrinking ends.
inline std::size_t complexity(const draft& tree) {
  std::size_t sum = 1;
  for (const exact& x : tree.numbers) {
    if (x == 0) continue;
    const whole top = abs(numerator(x));
    const std::size_t significant = msb(top) - lsb(top);
    sum += 2 + (x < 0 ? 1U : 0U) + msb(top) + significant + msb(denominator(x));
  }
  for (const draft& part : tree.parts) sum += complexity(part);
  return sum;
}

/// Zero, one, the opposite, an exponent nearer to zero, and fewer digits.
inline rc::Seq<exact> simpler_numbers(const exact& x, const number_line& numbers) {
  if (x == 0) return {};
  const long top = binary_exponent(x);
  const whole digits = abs(numerator(x));
  const auto with_exponent = [=](long exponent) { return x * power_of_two(exponent - top); };
  const auto with_digits = [=](long kept) {
    const exact unit = power_of_two(top - kept);
    return truncated(x / unit) * unit;
  };
  const auto all = rc::seq::concat(
      rc::seq::just(exact{}, exact{1}, -x),
      rc::seq::map(rc::shrink::towards(top, 0L), with_exponent),
      rc::seq::map(rc::shrink::towards(static_cast<long>(msb(digits) - lsb(digits)) + 1, 0L),
                   with_digits));
  return rc::seq::map(all, [&numbers](const exact& y) { return numbers.held(y); });
}

/// With one number simpler, with fewer items, or with a nested shape unwrapped.
inline rc::Seq<draft> varied(const draft& node, const number_line& numbers) {
  const auto of_numbers = [type = node.type](coords x) { return draft{type, std::move(x)}; };
  const auto of_parts = [type = node.type](std::vector<draft> x) {
    return draft{type, {}, std::move(x)};
  };
  const auto number = [&numbers](const exact& x) { return simpler_numbers(x, numbers); };
  const auto part = [&numbers](const draft& x) { return varied(x, numbers); };
  if (node.parts.empty()) {
    return rc::seq::map(rc::shrink::eachElement(node.numbers, number), of_numbers);
  }
  rc::Seq<std::vector<draft>> lists = rc::shrink::eachElement(node.parts, part);
  if (node.is(schema::kind::list) && node.type->size == 0) {
    // The first of these is the empty list.
    lists = rc::seq::concat(rc::seq::drop(1, rc::shrink::removeChunks(node.parts)), lists);
  }
  for (std::size_t i = 0; i < node.parts.size(); ++i) {
    const draft* inner = node.parts[i].find("shape");
    if (inner == nullptr || node.slot(i).type != schema::kind::any_shape) continue;
    std::vector<draft> unwrapped = node.parts;
    unwrapped[i] = *inner;
    lists = rc::seq::concat(rc::seq::just(std::move(unwrapped)), lists);
  }
  return rc::seq::map(std::move(lists), of_parts);
}

/// Scales every length. Rotations, axes and normals are not lengths.
inline void rescale(draft& node, const exact& factor, const number_line& numbers) {
  const std::string& key = node.type->key;
  if (node.is(schema::kind::rotation) || key == "axis" || key == "normal") return;
  node.numbers = numbers.held(times(std::move(node.numbers), factor));
  for (draft& part : node.parts) rescale(part, factor, numbers);
}

/// Changes to everything at once, which keep a touch that a change to one number would lose.
inline std::vector<draft> similar_drafts(const draft& given, const number_line& numbers) {
  std::vector<draft> out;
  coords factors;
  const std::vector<coords> places = places_of(given);
  if (!places.empty()) {
    for (const coords* origin : {&places.front(), &places.back()}) {
      auto centred = moved(given, numbers.held(times(*origin, -1)), numbers);
      if (centred) out.push_back(*std::move(centred));
    }
    for (const exact& x : plus(places.back(), places.front(), -1)) {
      if (x != 0) factors.insert(factors.end(), {1 / abs(x), 2 / abs(x), 3 / abs(x)});
    }
  }
  for (const long power : {256, 32, 8, 1}) {
    factors.insert(factors.end(), {power_of_two(power), power_of_two(-power)});
  }
  for (const exact& factor : factors) rescale(out.emplace_back(given), factor, numbers);
  return out;
}

/// Simpler drafts, the boldest first. Not all of them are valid.
inline rc::Seq<draft> shrinks_of(const draft& given, const number_line& numbers) {
  const std::size_t limit = complexity(given);
  std::multimap<std::size_t, draft> by_size;
  rc::seq::forEach(rc::seq::concat(rc::seq::fromContainer(similar_drafts(given, numbers)),
                                   varied(given, numbers)),
                   [&](draft x) {
                     const std::size_t size = complexity(x);
                     if (size < limit) by_size.emplace(size, std::move(x));
                   });
  std::vector<draft> out;
  for (auto& [size, x] : by_size) out.push_back(std::move(x));
  return rc::seq::fromContainer(std::move(out));
}

/// The simplest value that still `fails`, as far as 20,000 tries reach.
template <class T, std::predicate<const T&> Fails>
T least_failing(const rc::Shrinkable<T>& found, const Fails& fails) {
  int left = 20'000;
  const auto fails_in_time = [&](const T& x) { return left-- > 0 && fails(x); };
  return rc::shrinkable::findLocalMin(found, fails_in_time).first;
}

}  // namespace GRAZE_PER_TARGET::detail::gen
