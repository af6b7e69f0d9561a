// Hashes what the helpers give for a fixed run of inputs. Every compiler and every set of flags
// must reach the same digests. Arguments are often bare products and results feed bare sums, since
// that is where an inlined helper would be fused with its caller.
#include <graze/math.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>

namespace {

using namespace graze;  // NOLINT(google-build-using-namespace)

class digest {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }

  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  void add(std::uint64_t bits) { state_ = std::rotl((state_ ^ bits) * 0x9E3779B97F4A7C15, 29); }
  void add(bool x) { add(std::uint64_t{x ? 1U : 0U}); }
  void add(float x) { add(std::uint64_t{std::bit_cast<std::uint32_t>(x)}); }
  void add(double x) { add(std::bit_cast<std::uint64_t>(x)); }
  void add(fixed64 x) { add(static_cast<std::uint64_t>(x.raw())); }

  template <class S, class D>
  void add(const vec<S, D>& v) {
    for (std::size_t i = 0; i < D::size; ++i) add(v[i]);
  }

  std::uint64_t state_ = 0;
};

/// In (-1, 1). The division is exact, so no flag can change it.
template <class S>
S any(xorshift32& rng) {
  return rng.gaussian<S>() / S{4};
}

template <class S>
void add_arithmetic(digest& hash, xorshift32& rng) {
  const vec<S, d3> v{any<S>(rng), any<S>(rng), any<S>(rng)};
  const vec<S, d3> d{any<S>(rng), any<S>(rng), any<S>(rng)};
  const vec<S, d2> p{any<S>(rng), any<S>(rng)};
  const vec<S, d2> n{any<S>(rng), any<S>(rng)};
  const S k = graze::abs(any<S>(rng));
  const S t = graze::abs(any<S>(rng));
  const auto frame = normal_frame<S>::right(n);
  const ccw_angle<S> a{v.x * S{9}};

  hash(approach(v.x, v.y, k * t), graze::lerp(v.x * d.y, v.y, t), remap(k, v.x, v.y, d.x, d.y));
  hash(round_half_up(v.z * S{99}), quantize(v.y), angle_difference(d.x * S{9}, d.y * S{7}));
  hash(dot(v, d), cross(v, d), cross(p, n), graze::lerp(v, d, t), project(v, d) + v, reject(v, d));
  hash(approach_component_along(v, d, k, t), jump_off(v, d, k), bounce(v, d, t));
  hash(point_velocity(p, k, n), point_velocity(v, d, v), distance_along_ray(v, d, -d));
  hash(frame.compose(k, t), frame.height_of(p, n), frame.tangent_toward(p));
  hash(from_polar(a, k) + p, rotate(p, a), to_box_frame(n, a, p),
       rotated_half_extents(vec{k, t}, a));
  hash(parabolic_sample(v, d, t, k, S{1} / S{5}, S{1} / S{3}), launch_velocity(v, d, v, t));
  hash(ballistic_position(v, d, v, t), euler_step(v, d, v, t).position);
}

template <class S>
void add_rounded_once(digest& hash, xorshift32& rng) {
  const vec<S, d2> p{any<S>(rng), any<S>(rng)};
  const vec<S, d2> n{any<S>(rng), any<S>(rng)};
  const S k = graze::abs(any<S>(rng));
  hash(graze::sin(p.x * S{999}), graze::tan(p.y), graze::asin(n.x), graze::atan2(p.y, p.x));
  hash(graze::exp(n.y), graze::log(k), pow01(k, p.x), graze::sqrt(k));
  hash(length(p).value, normalize(n), in_cone(p, yaw{n.x}, k * S{3}, S{2}, n));
  hash(evaluate_curve(std::array{vec{S{-1}, n.x}, vec{S{1}, n.y}}, p.x),
       arc(p, k, S{10}, S{350}, S{50})[2]);
  hash(rng.uniform_int<std::uint64_t>(3, 999));
  hash(rng.uniform_int<std::uint64_t>(0, 5ULL << 60));
}

template <class S>
bool matches(const char* name, std::uint64_t pinned) {
  digest hash;
  xorshift32 rng{1};
  for (int i = 0; i < 2000; ++i) {
    add_arithmetic<S>(hash, rng);
    add_rounded_once<S>(hash, rng);
  }
  std::printf("%s: 0x%016llX\n", name, static_cast<unsigned long long>(hash.value()));
  return hash.value() == pinned;
}

/// Whether this build fuses ordinary code. If it should and does not, the digests prove nothing.
bool fuses() {
  const volatile double input = 1 + 0x1p-30;
  const volatile double excess = input * input - 1;
  return excess != 0x1p-29;
}

}  // namespace

int main() {
  const std::array passed{
      matches<fixed64>("fixed64", 0x135BE901DC6D4946), matches<float>("float", 0x99235AA99EB707E2),
      matches<double>("double", 0xAB8B07741180837E), fuses() == (GRAZE_TEST_FUSED != 0)};
  return passed == std::array{true, true, true, true} ? 0 : 1;
}
