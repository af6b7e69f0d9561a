// The functions that the CMake target `graze::compiled` holds. A file that links it still sees
// their definitions, so they stay `constexpr`, but it makes no code for them.
#pragma once

#include <graze/query/advance.hpp>
#include <graze/query/bounds.hpp>
#include <graze/query/compound.hpp>
#include <graze/query/contact.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/curved.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/interval.hpp>
#include <graze/query/manifold.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/move_character.hpp>
#include <graze/query/push_out.hpp>
#include <graze/query/sweep.hpp>
#include <graze/scene/mesh.hpp>
#include <graze/shape/convex.hpp>

#include <cstdint>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses)

// `HOW` is `extern template` in a user's file, and `template` in the library.
#define GRAZE_ENGINE(HOW, name, S, D) HOW decltype(name<S, D>) name<S, D>;

/// Each must be `GRAZE_NOINLINE` or not inline, and must name its return type.
#define GRAZE_ENGINES(HOW, S, D)                                                               \
  namespace GRAZE_PER_TARGET::detail {                                                         \
  HOW bool cores_meet(const core_pair<S, D>&, bool, simplex_pair&);                            \
  HOW bool cores_meet(const core<S, D>&, const core<S, D>&, bool, simplex_cache*);             \
  GRAZE_ENGINE(HOW, span_space, S, D)                                                          \
  GRAZE_ENGINE(HOW, core_contains, S, D)                                                       \
  GRAZE_ENGINE(HOW, core_distance, S, D)                                                       \
  GRAZE_ENGINE(HOW, core_separation, S, D)                                                     \
  GRAZE_ENGINE(HOW, core_contact, S, D)                                                        \
  GRAZE_ENGINE(HOW, core_manifold, S, D)                                                       \
  GRAZE_ENGINE(HOW, find_minimum_translation, S, D)                                            \
  GRAZE_ENGINE(HOW, first_meeting, S, D)                                                       \
  GRAZE_ENGINE(HOW, cast_cores, S, D)                                                          \
  GRAZE_ENGINE(HOW, stretch_of, S, D)                                                          \
  GRAZE_ENGINE(HOW, end_of, S, D)                                                              \
  GRAZE_ENGINE(HOW, core_ball, S, D)                                                           \
  GRAZE_ENGINE(HOW, swept_window, S, D)                                                        \
  GRAZE_ENGINE(HOW, advance_along, S, D)                                                       \
  GRAZE_ENGINE(HOW, slide_along, S, D)                                                         \
  GRAZE_ENGINE(HOW, find_escape, S, D)                                                         \
  GRAZE_ENGINE(HOW, walk_character, S, D)                                                      \
  GRAZE_ENGINE(HOW, find_deepest_contact, S, D)                                                \
  GRAZE_ENGINE(HOW, visit_contacts, S, D)                                                      \
  GRAZE_ENGINE(HOW, visit_manifolds, S, D)                                                     \
  GRAZE_ENGINE(HOW, locate_hit, S, D)                                                          \
  GRAZE_ENGINE(HOW, build_hull, S, D)                                                          \
  HOW std::uint32_t nearest_index(const mesh_view<S, D>&, const core<S, D>&);                  \
  }                                                                                            \
  namespace graze {                                                                            \
  HOW result<triangle_mesh<S, D>> triangle_mesh<S, D>::assemble(std::vector<vec<S, D>>,        \
                                                                std::vector<triangle_indices>, \
                                                                const mesh_options<S, D>&);    \
  }

/// Cylinders and cones reach all their code through this object.
#define GRAZE_CURVED_ENGINE(HOW, S)                      \
  namespace GRAZE_PER_TARGET::detail {                   \
  HOW const curved_engine<S> curved_engine<S>::instance; \
  }

#define GRAZE_DECLARE_ENGINES(S)        \
  GRAZE_ENGINES(extern template, S, d2) \
  GRAZE_ENGINES(extern template, S, d3) \
  GRAZE_CURVED_ENGINE(extern template, S)

// NOLINTEND(bugprone-macro-parentheses)
