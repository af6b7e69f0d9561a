// Everything but rational, io, adapters and testing.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/linear/anchor.hpp>
#include <graze/linear/cast.hpp>
#include <graze/linear/orientation.hpp>
#include <graze/linear/pose.hpp>
#include <graze/linear/rotation_forms.hpp>
#include <graze/math.hpp>
#include <graze/query/advance.hpp>
#include <graze/query/advance_between.hpp>
#include <graze/query/bounds.hpp>
#include <graze/query/closest.hpp>
#include <graze/query/cone_entry.hpp>
#include <graze/query/contact.hpp>
#include <graze/query/contains.hpp>
#include <graze/query/curved.hpp>
#include <graze/query/distance.hpp>
#include <graze/query/intersects.hpp>
#include <graze/query/interval.hpp>
#include <graze/query/manifold.hpp>
#include <graze/query/mass_properties.hpp>
#include <graze/query/mistakes.hpp>
#include <graze/query/move_and_slide.hpp>
#include <graze/query/move_character.hpp>
#include <graze/query/one_way.hpp>
#include <graze/query/overlap_depth.hpp>
#include <graze/query/polygon.hpp>
#include <graze/query/proxy.hpp>
#include <graze/query/push_out.hpp>
#include <graze/query/raycast.hpp>
#include <graze/query/slab.hpp>
#include <graze/query/support.hpp>
#include <graze/query/sweep.hpp>
#include <graze/query/sweep_between.hpp>
#include <graze/query/warm_start.hpp>
#include <graze/scalar/cast.hpp>
#include <graze/scalar/elementary.hpp>
#include <graze/scalar/fixed_text.hpp>
#include <graze/scalar/plain.hpp>
#include <graze/scene/batch.hpp>
#include <graze/scene/cell_grid.hpp>
#include <graze/scene/compound.hpp>
#include <graze/scene/height_field.hpp>
#include <graze/scene/mesh.hpp>
#include <graze/scene/solid_mesh.hpp>
#include <graze/scene/tree.hpp>
#include <graze/shape/aabb_operations.hpp>
#include <graze/shape/camera.hpp>
#include <graze/shape/centered_capsule.hpp>
#include <graze/shape/convex.hpp>
#include <graze/shape/decomposition.hpp>
#include <graze/shape/enclosing_ball.hpp>
#include <graze/shape/expanded.hpp>
#include <graze/shape/frustum.hpp>
#include <graze/shape/pixel_ray.hpp>
#include <graze/shape/plane.hpp>
#include <graze/shape/posed.hpp>
#include <graze/shape/prism.hpp>
#include <graze/shape/proxy_packer.hpp>
#include <graze/shape/translated.hpp>
#include <graze/shape/triangle_measures.hpp>
#include <graze/shape/views.hpp>

// The build writes this file, and only what links `graze::compiled` can find it.
#if __has_include(<graze_compiled.hpp>)
#include <graze/compiled.hpp>

#include <graze_compiled.hpp>
#endif

#include <graze/number/restore_macros.hpp>
