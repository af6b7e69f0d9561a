// Shrinking works on the tree that the field lists give, so it needs no rule per shape.
#include "generate/scene.hpp"
#include "generate/shapes.hpp"
#include "reference/region.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace graze::harness {
namespace {

constexpr std::array parts{&scene::a, &scene::b, &scene::motion, &scene::shift, &scene::turn};

std::size_t bits_of(const value& tree) {
  std::size_t sum = 1;
  if (tree.is(value::kind::number) && tree.number() != 0) {
    const exact& x = tree.number();
    sum += mpz_sizeinbase(x.get_num_mpz_t(), 2) + mpz_sizeinbase(x.get_den_mpz_t(), 2) +
           mpz_popcount(mpz_class{abs(x.get_num())}.get_mpz_t());
  }
  for (const value& item : tree.items()) sum += bits_of(item);
  return sum;
}

std::vector<exact> simpler_numbers(const exact& x) {
  if (x == 0) return {};
  const long top = binary_exponent(x);
  std::vector<exact> out{0, sgn(x), x * power_of_two(-top / 2), x * power_of_two(top > 0 ? -1 : 1)};
  for (const long digits : {0, 3, 11, 23}) {
    const exact unit = power_of_two(top - digits);
    out.emplace_back(mpz_class{x / unit} * unit);
  }
  std::sort(out.begin() + 2, out.end());
  out.erase(std::unique(out.begin(), out.end()), out.end());
  return out;
}

/// Sets `node`, and then each node under it, to simpler values in turn, and puts it back.
void vary(value& node, const format& numbers, const std::function<void()>& offer) {
  const value original = node;
  const auto attempt = [&](value simpler) {
    node = std::move(simpler);
    offer();
    node = original;
  };
  if (node.is(value::kind::number)) {
    for (const exact& x : simpler_numbers(original.number())) {
      attempt(value::number(numbers.round(x).number()));
    }
  }
  if (const value* inner = original.find("shape")) attempt(*inner);
  if (const value* points = original.find("points")) {
    for (std::size_t i = 0; i < points->size(); ++i) {
      value fewer = *points;
      fewer.items().erase(fewer.items().begin() + static_cast<std::ptrdiff_t>(i));
      attempt(value{original}.set("points", fewer));
    }
  }
  for (value& item : node.items()) vary(item, numbers, offer);
}

/// Scales every length. Rotations, axes and normals are not lengths.
void rescale(value& node, const exact& factor, const format& numbers) {
  if (node.is(value::kind::number)) {
    node = value::number(numbers.round(node.number() * factor).number());
  }
  for (std::size_t i = 0; i < node.size(); ++i) {
    const std::string key = node.is(value::kind::record) ? node.key(i) : "";
    if (key != "rotation" && key != "axis" && key != "normal") rescale(node[i], factor, numbers);
  }
}

/// Changes to everything at once, which keep a touch that a change to one number would lose.
std::vector<scene> similar_scenes(const scene& given, const format& numbers) {
  std::vector<scene> out;
  const region shape = region_of(given.a, numbers);
  coords back = -shape.points.front();
  for (exact& x : back) x = numbers.round(x).number();
  const auto a = moved(given.a, back, numbers);
  const auto b = moved(given.b, back, numbers);
  if (a && b) out.push_back({*a, *b, given.motion, given.shift, given.turn});

  std::vector<exact> factors;
  for (const exact& x : shape.points.back() - region_of(given.b, numbers).points.front()) {
    if (x == 0) continue;
    for (const int units : {1, 2, 3}) factors.emplace_back(units / abs(x));
  }
  for (const long power : {256, 32, 8, 1}) {
    factors.insert(factors.end(), {power_of_two(power), power_of_two(-power)});
  }
  for (const exact& factor : factors) {
    scene& scaled = out.emplace_back(given);
    for (value* part : {&scaled.a, &scaled.b, &scaled.motion}) rescale(*part, factor, numbers);
  }
  return out;
}

}  // namespace

std::size_t complexity(const scene& given) {
  std::size_t sum = 0;
  for (const auto part : parts) sum += bits_of(given.*part);
  return sum;
}

std::vector<scene> shrinks_of(const scene& given, const format& numbers) {
  std::vector<scene> out = similar_scenes(given, numbers);
  scene varied = given;
  for (const auto part : parts) vary(varied.*part, numbers, [&] { out.push_back(varied); });

  const std::size_t limit = complexity(given);
  std::vector<std::pair<std::size_t, std::size_t>> order;
  for (std::size_t i = 0; i < out.size(); ++i) {
    if (const std::size_t size = complexity(out[i]); size < limit) order.emplace_back(size, i);
  }
  std::ranges::sort(order);
  std::vector<scene> sorted;
  for (const auto& [size, i] : order) sorted.push_back(std::move(out[i]));
  return sorted;
}

}  // namespace graze::harness
