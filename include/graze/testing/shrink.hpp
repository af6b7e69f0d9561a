// Shrinking works on the tree that the field lists give, so it needs no rule per shape.
#pragma once

#include <graze/testing/places.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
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

inline coords simpler_numbers(const exact& x) {
  if (x == 0) return {};
  const long top = binary_exponent(x);
  coords out{0, 1, x.sign(), -x, x * power_of_two(-top / 2), x * power_of_two(top > 0 ? -1 : 1)};
  for (const long digits : {0, 1, 3, 7, 11, 17, 23}) {
    const exact unit = power_of_two(top - digits);
    out.push_back(truncated(x / unit) * unit);
  }
  std::sort(out.begin(), out.end());
  out.erase(std::unique(out.begin(), out.end()), out.end());
  return out;
}

/// Sets `node`, and then each node under it, to simpler values in turn, and puts it back.
inline void vary(draft& node, const number_line& numbers, const std::function<void()>& offer) {
  const draft original = node;
  for (std::size_t i = 0; i < node.numbers.size(); ++i) {
    for (const exact& x : simpler_numbers(original.numbers[i])) {
      node.numbers[i] = numbers.held(x);
      if (node.numbers[i] != original.numbers[i]) offer();
    }
    node.numbers[i] = original.numbers[i];
  }
  for (std::size_t i = 0; i < original.parts.size(); ++i) {
    if (node.is(schema::kind::list) && node.type->size == 0 && node.parts.size() > 1) {
      node.parts.erase(node.parts.begin() + static_cast<std::ptrdiff_t>(i));
      offer();
      node = original;
    }
    const draft* inner = original.parts[i].find("shape");
    if (inner != nullptr && node.slot(i).type == schema::kind::any_shape) {
      node.parts[i] = *inner;
      offer();
      node = original;
    }
    vary(node.parts[i], numbers, offer);
  }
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
inline std::vector<draft> shrinks_of(const draft& given, const number_line& numbers) {
  std::vector<draft> all = similar_drafts(given, numbers);
  draft varied = given;
  vary(varied, numbers, [&] { all.push_back(varied); });

  const std::size_t limit = complexity(given);
  std::vector<std::pair<std::size_t, std::size_t>> order;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const std::size_t size = complexity(all[i]); size < limit) order.emplace_back(size, i);
  }
  std::sort(order.begin(), order.end());
  std::vector<draft> out;
  out.reserve(order.size());
  for (const auto& [size, i] : order) out.push_back(std::move(all[i]));
  return out;
}

/// Takes the first shrink that still `fails`, until there is none or it has tried `attempts`.
inline draft shrunk(draft failing, const number_line& numbers, const draft_test& fails,
                    std::size_t attempts = 20'000) {
  for (bool smaller = true; smaller;) {
    smaller = false;
    for (draft& simpler : shrinks_of(failing, numbers)) {
      if (attempts-- == 0) return failing;
      if (!fails(simpler)) continue;
      failing = std::move(simpler);
      smaller = true;
      break;
    }
  }
  return failing;
}

}  // namespace GRAZE_PER_TARGET::detail::gen
