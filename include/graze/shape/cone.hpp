#pragma once

#include <graze/shape/curved.hpp>

namespace graze {

/// The solid between an apex and a flat disc, whose centre is `base`. With no radius it is their
/// segment. An apex at that centre is `zero_size`, and a negative radius is `negative_size`.
template <Scalar S>
class cone {
  using V = vec<S, d3>;

 public:
  using scalar = S;
  using dimension = d3;
  template <Scalar T>
  using with_scalar = cone<T>;
  static constexpr const char* name = "cone";
  static constexpr shape_traits traits{.curved = true};

  constexpr cone(const vec<S, d3>& apex, const vec<S, d3>& base, const S& radius)
      : cone(try_make(apex, base, radius).value()) {}

  static constexpr result<cone> try_make(const V& apex, const V& base, const S& radius) {
    if (const errc code = detail::check_ends(apex, base, radius); code != errc{}) return code;
    return cone{detail::valid{}, apex, base, radius};
  }

  static constexpr auto fields() {
    return detail::field_list(detail::place("apex", &cone::apex),
                              detail::place("base", &cone::base), field{"radius", &cone::radius});
  }

  [[nodiscard]] constexpr const V& apex() const { return apex_; }
  [[nodiscard]] constexpr const V& base() const { return base_; }
  [[nodiscard]] constexpr const S& radius() const { return radius_; }

  [[nodiscard]] detail::core<S, d3> core() const {
    detail::core<S, d3> out{detail::layout::cloud, 2, base_, apex_};
    detail::add_discs(out, true, radius_);
    return out;
  }

 private:
  constexpr cone(detail::valid, const V& apex, const V& base, const S& radius)
      : apex_(apex), base_(base), radius_(radius) {}

  V apex_;
  V base_;
  S radius_;
};

}  // namespace graze
