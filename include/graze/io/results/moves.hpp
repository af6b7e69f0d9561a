// Descriptions of what moves take and return.
#pragma once

#include <graze/io/results/short_list.hpp>
#include <graze/query/move_character.hpp>
#include <graze/query/results/between.hpp>

#include <vector>

namespace graze {

template <Scalar S, Dimension D>
struct description<progress<S, D>> {
  using T = progress<S, D>;
  static constexpr const char* name = "progress";
  static constexpr auto fields() {
    return field_list(field{"displacement", &T::displacement}, field{"blocked", &T::blocked},
                      field{"started_inside", &T::started_inside});
  }
};

template <Scalar S, Dimension D>
struct description<between_hit<S, D>> {
  using T = between_hit<S, D>;
  static constexpr const char* name = "between_hit";
  static constexpr auto fields() {
    return field_list(field{"t", &T::t}, field{"saturated", &T::saturated},
                      field{"started_inside", &T::started_inside}, field{"point", &T::point},
                      field{"normal", &T::normal}, field{"t_down", &T::t_down},
                      field{"part_a", &T::part_a}, field{"part_b", &T::part_b});
  }
};

template <Scalar S, Dimension D>
struct description<pose_progress<S, D>> {
  using T = pose_progress<S, D>;
  static constexpr const char* name = "pose_progress";
  static constexpr auto fields() {
    return field_list(field{"frame", &T::frame}, field{"t", &T::t}, field{"blocked", &T::blocked},
                      field{"started_inside", &T::started_inside});
  }
};

template <Scalar S, Dimension D>
struct description<slide<S, D>> {
  using T = slide<S, D>;
  static constexpr const char* name = "slide";
  static constexpr auto fields() {
    return field_list(field{"displacement", &T::displacement}, field{"blocked", &T::blocked},
                      field{"started_inside", &T::started_inside},
                      field{"normals", [](const T& x) { return x.normals(); }});
  }
  static result<T> try_make(const vec<S, D>& displacement, bool blocked, bool started_inside,
                            const std::vector<vec<S, D>>& normals) {
    return detail::io::with_items(T{{displacement, blocked, started_inside}}, normals);
  }
};

template <Scalar S, Dimension D>
struct description<move_hit<S, D>> {
  using T = move_hit<S, D>;
  static constexpr const char* name = "move_hit";
  static constexpr auto fields() {
    return field_list(field{"point", &T::point}, field{"normal", &T::normal},
                      field{"index", &T::index}, field{"key", &T::key}, field{"part", &T::part});
  }
};

template <Scalar S, Dimension D>
struct description<character_step<S, D>> {
  using T = character_step<S, D>;
  static constexpr const char* name = "character_step";
  static constexpr auto fields() {
    return field_list(field{"displacement", &T::displacement}, field{"grounded", &T::grounded},
                      field{"ground_normal", &T::ground_normal}, field{"crushed", &T::crushed},
                      field{"hit_ceiling", &T::hit_ceiling},
                      field{"hits", [](const T& x) { return x.hits(); }});
  }
  static result<T> try_make(const vec<S, D>& displacement, bool grounded,
                            const vec<S, D>& ground_normal, bool crushed, bool hit_ceiling,
                            const std::vector<move_hit<S, D>>& hits) {
    return detail::io::with_items(T{displacement, grounded, ground_normal, crushed, hit_ceiling},
                                  hits);
  }
};

template <Scalar S, Dimension D>
struct description<character_options<S, D>> {
  using T = character_options<S, D>;
  static constexpr const char* name = "character_options";
  static constexpr auto fields() {
    return field_list(field{"max_slope", &T::max_slope}, field{"step_height", &T::step_height},
                      field{"snap_distance", &T::snap_distance}, field{"up", &T::up});
  }
};

template <Scalar S, Dimension D>
struct description<platform_motion<S, D>> {
  using T = platform_motion<S, D>;
  static constexpr const char* name = "platform_motion";
  static constexpr auto fields() {
    return field_list(field{"before", &T::before}, field{"after", &T::after});
  }
};

}  // namespace graze
