// The table of calls: a name, a result, the parameters and a body. The C header, the library's
// exports and the TypeScript types all follow from it. A `maybe` parameter may be left out. The
// names are those of vocabulary.hpp and dispatch.hpp.
//
// clang-format off

// Shapes and handles.

GRAZE_CALL(create, kept*, (shape a), return new kept{a};)
GRAZE_CALL(shape, shape, (shape a), return a;)
GRAZE_CALL(translated, shape, (shape a, V offset), return moved_by(a, offset);)
GRAZE_CALL(bounds, box, (pieces a), return a.box();)
GRAZE_CALL(bounding_ball, sphere, (solid a), return try_bounding_ball(a);)
GRAZE_CALL(support, V, (solid a, V direction), return try_support(a, direction);)
GRAZE_CALL(support_anchor, place, (solid a, V direction), return try_support_anchor(a, direction);)
GRAZE_CALL(anchor_point, V, (place a), return a.try_point();)
GRAZE_CALL(mass_properties, mass, (shape a, maybe<S> density),
  if (!a.is().traits.bounded) return errc::unbounded;
  const auto weigh = [&](const auto& x) { return try_mass_properties(x, density.value_or(S{1})); };
  if (a.is().is_convex) return weigh(solid{a});
  return GRAZE_BY_DIMENSION((only<mass, polygon<S>, chain<S>, proxy<S>, compound<solid>>(a, weigh)),
                            (only<mass, triangle_mesh<S, D>, compound<solid>>(a, weigh)));)
GRAZE_CALL(centroid, V, (shape a),
  if (!a.is().traits.bounded) return errc::unbounded;
  if (a.is().is_convex) return try_centroid(solid{a});
  return GRAZE_BY_DIMENSION((only<V, polygon<S>>(a, [](const auto& x) { return centroid(x); })),
                            errc::wrong_type);)
GRAZE_CALL(area, measured<S>, (shape a),
  if (!a.is().traits.bounded) return errc::unbounded;
  if (a.is().is_convex) return area(solid{a});
  return GRAZE_BY_DIMENSION(
      (only<measured<S>, polygon<S>, proxy<S>>(a, [](const auto& x) { return area(x); })),
      errc::wrong_type);)

// Decisions.

GRAZE_CALL(intersects, bool, (shape a, shape b),
  return on(a, b, [](const auto& x, const auto& y) { return intersects(x, y); });)
GRAZE_CALL(penetrates, bool, (shape a, shape b),
  return on(a, b, [](const auto& x, const auto& y) { return penetrates(x, y); });)
GRAZE_CALL(intersects_strict, bool, (shape a, shape b),
  return on(a, b, [](const auto& x, const auto& y) { return intersects_strict(x, y); });)
GRAZE_CALL(contains, bool, (shape a, solid b),
  if (a.is().is_convex) return contains(solid{a}, b);
  return only<bool, point<S, D>>(b, [&](const auto& p) { return contains(pieces{a}, p); });)
GRAZE_CALL(classify, containment, (solid a, solid b), return classify(a, b);)
GRAZE_CALL(side_of, plane_side, (shape wall, solid b),
  return only<plane_side, plane<S, D>, half_space<S, D>>(
      wall, [&](const auto& x) { return side_of(x, b); });)
GRAZE_CALL(is_culled, bool, (view frustum, solid b), return is_culled(frustum, b);)

// Distances.

GRAZE_CALL(distance, measured<S>, (shape a, shape b),
  return on_world(a, b, [](const auto& x, const auto& y) { return distance(x, y); });)
GRAZE_CALL(distance_squared, measured<S>, (solid a, solid b), return distance_squared(a, b);)
GRAZE_CALL(compare_distance, int, (solid a, solid b, S limit), return compare_distance(a, b, limit);)
GRAZE_CALL(compare_distances, int, (solid a, solid b, solid c, solid d),
  return compare_distance(a, b, c, d);)
GRAZE_CALL(closest_point, V, (shape a, V p),
  return on(a, [&](const auto& x) { return try_closest_point(x, p); });)
GRAZE_CALL(closest_anchor, place, (solid a, V p), return try_closest_anchor(a, p);)
GRAZE_CALL(closest_points, point_pair<V>, (shape a, shape b),
  if (a.is().traits.has_lines && b.is().traits.has_lines) return errc::unbounded;
  return on(a, b, [](const auto& x, const auto& y) { return try_closest_points(x, y); });)
GRAZE_CALL(closest_anchors, point_pair<place>, (shape a, shape b),
  if (a.is().traits.has_lines && b.is().traits.has_lines) return errc::unbounded;
  return on(a, b, [](const auto& x, const auto& y) { return try_closest_anchors(x, y); });)

// Casts. A path is a ray or a segment.

GRAZE_CALL(raycast, maybe<cast>, (shape path, shape b),
  return on_path<maybe<cast>>(path, [&](const auto& x) { return cast_at(x, b); });)
GRAZE_CALL(interval, maybe<stretch<S>>, (shape path, solid b, maybe<S> total),
  if (!total) return on_path<maybe<stretch<S>>>(path, [&](const auto& x) { return interval(x, b); });
  return only<maybe<stretch<S>>, line>(path, [&](const line& x) { return interval(x, b, *total); });)
GRAZE_CALL(intersection_point, maybe<V>, (line a, line b), return intersection_point(a, b);)
GRAZE_CALL(sweep, maybe<cast>, (shape a, V motion, shape b),
  return on_world(a, b, [&](const auto& x, const auto& y) { return as_cast(sweep(x, motion, y)); });)
GRAZE_CALL(sweep_strict, maybe<cast>, (shape a, V motion, shape b),
  return on_world(a, b, [&](const auto& x, const auto& y) { return as_cast(sweep_strict(x, motion, y)); });)
GRAZE_CALL(sweep_touches, bool, (shape a, V motion, shape b),
  return on(a, b, [&](const auto& x, const auto& y) { return sweep_touches(x, motion, y); });)
GRAZE_CALL(sweep_penetrates, bool, (shape a, V motion, shape b),
  return on(a, b, [&](const auto& x, const auto& y) { return sweep_penetrates(x, motion, y); });)

// Shapes that turn or deform.

GRAZE_CALL(sweep_between, maybe<turning_hit>,
           (solid a, solid a_end, solid b, solid b_end, maybe<S> clearance),
  if (!are_sweepable(a, b) || !are_sweepable(a_end, b_end)) return errc::wrong_type;
  return sweep_between(a, a_end, b, b_end, clearance.value_or(S{}));)
GRAZE_CALL(sweep_between_strict, maybe<turning_hit>,
           (solid a, solid a_end, solid b, solid b_end, maybe<S> clearance),
  if (!are_sweepable(a, b) || !are_sweepable(a_end, b_end)) return errc::wrong_type;
  return sweep_between_strict(a, a_end, b, b_end, clearance.value_or(S{}));)
GRAZE_CALL(sweep_between_touches, bool,
           (solid a, solid a_end, solid b, solid b_end, maybe<S> clearance),
  if (!are_sweepable(a, b) || !are_sweepable(a_end, b_end)) return errc::wrong_type;
  return sweep_between_touches(a, a_end, b, b_end, clearance.value_or(S{}));)
GRAZE_CALL(sweep_between_penetrates, bool,
           (solid a, solid a_end, solid b, solid b_end, maybe<S> clearance),
  if (!are_sweepable(a, b) || !are_sweepable(a_end, b_end)) return errc::wrong_type;
  return sweep_between_penetrates(a, a_end, b, b_end, clearance.value_or(S{}));)
GRAZE_CALL(advance_between, turned, (solid a, frame end, list<pieces> obstacles),
  if (!is_sweepable(a) || !a.is().traits.bounded) return errc::wrong_type;
  return only<turned, posed<solid>>(a, [&](const auto& x) { return advance_between(x, end, obstacles); });)

// Contacts.

GRAZE_CALL(contact, maybe<touch>, (shape a, shape b, maybe<V> preferred),
  const V way = preferred.value_or(V{});
  if (a.is().is_convex && b.is().is_convex) return try_contact(solid{a}, solid{b}, way);
  if (a.is().is_convex) return try_contact(solid{a}, pieces{b}, way);
  if (b.is().is_convex) return try_contact(pieces{a}, solid{b}, way);
  return errc::wrong_type;)
GRAZE_CALL(separation, maybe<parted>, (solid a, solid b, maybe<V> preferred),
  return try_separation(a, b, preferred.value_or(V{}));)
GRAZE_CALL(manifold, maybe<patch>, (solid a, solid b, maybe<S> margin, maybe<V> preferred),
  return try_manifold(a, b, speculative{margin.value_or(S{})}, preferred.value_or(V{}));)
GRAZE_CALL(manifolds, list<piece_patch>, (shape a, shape b, maybe<S> margin),
  list<piece_patch> all;
  const auto keep = [&](const piece_patch& one) { all.push_back(one); };
  return on(a, b, [&](const auto& x, const auto& y) {
    for_each_manifold(x, y, keep, speculative{margin.value_or(S{})});
    return std::move(all);
  });)

// Moves.

GRAZE_CALL(advance, moved, (shape a, V motion, list<pieces> obstacles),
  return on(a, [&](const auto& x) { return advance(x, motion, obstacles); });)
GRAZE_CALL(move_and_slide, slid, (shape a, V motion, list<pieces> obstacles),
  return on(a, [&](const auto& x) { return move_and_slide(x, motion, obstacles); });)
GRAZE_CALL(push_out, V, (shape a, list<pieces> obstacles),
  return on(a, [&](const auto& x) { return try_push_out(x, obstacles); });)
GRAZE_CALL(default_character_options, walker, (), return walker{};)
GRAZE_CALL(move_character, stepped,
           (shape a, V motion, list<pieces> obstacles, maybe<walker> options, maybe<platform> ground),
  if (!a.is().traits.bounded) return errc::unbounded;
  static const walker usual{};
  return on(a, [&](const auto& x) {
    return try_move_character(x, motion, obstacles, options.value_or(usual),
                              ground.value_or(platform{}));
  });)

// Many queries in one call. A ray that misses has the time -1.

GRAZE_CALL(raycast_many, list<S>, (list<V> origins, list<V> directions, shape b),
  if (origins.size() != directions.size()) return errc::wrong_count;
  list<S> times;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    const auto path = ray<S, D>::try_make(origins[i], directions[i]);
    if (!path) return path.error();
    const auto found = cast_at(*path, b);
    times.push_back(found ? found->t : S{-1});
  }
  return times;)
GRAZE_CALL(contains_many, list<u8>, (shape a, list<V> points),
  list<u8> flags;
  for (const V& p : points) {
    const solid at{shape::of(point{p})};
    flags.push_back(on(a, [&](const auto& x) { return intersects(x, at); }) ? 1 : 0);
  }
  return flags;)

// Trees, whose objects go by their keys.

GRAZE_CALL(tree_insert, nothing, (kept& scene, u64 key, item object),
  return edit<tree>(scene, [&](tree& x) { return x.try_insert(key, object); });)
GRAZE_CALL(tree_move, nothing, (kept& scene, u64 key, item object),
  return edit<tree>(scene, [&](tree& x) { return x.try_move(tree_handle::from_key(key), object); });)
GRAZE_CALL(tree_remove, nothing, (kept& scene, u64 key),
  return edit<tree>(scene, [&](tree& x) { return x.try_remove(tree_handle::from_key(key)); });)
GRAZE_CALL(tree_get, shape, (shape scene, u64 key),
  return only<shape, tree>(scene, [&](const tree& x) -> result<shape> {
    const item* found = x.get_if(tree_handle::from_key(key));
    if (found == nullptr) return errc::stale_handle;
    return object_of(*found);
  });)
GRAZE_CALL(tree_keys, list<u64>, (shape scene),
  return only<list<u64>, tree>(scene, [](const tree& x) { return keys_of(x.handles()); });)
GRAZE_CALL(first_hit, maybe<scene_hit>, (shape path, shape scene),
  return only<maybe<scene_hit>, tree>(scene, [&](const tree& x) {
    return on_path<maybe<scene_hit>>(path, [&](const auto& p) { return first_hit(p, x); });
  });)
GRAZE_CALL(all_hits, list<scene_hit>, (shape path, shape scene),
  return only<list<scene_hit>, tree>(scene, [&](const tree& x) {
    return on_path<list<scene_hit>>(path, [&](const auto& p) { return all_hits(p, x); });
  });)
GRAZE_CALL(first_sweep_hit, maybe<scene_hit>, (solid a, V motion, shape scene),
  return only<maybe<scene_hit>, tree>(scene, [&](const tree& x) { return first_hit(a, motion, x); });)
GRAZE_CALL(nearest_object, maybe<tree_distance<S>>, (solid a, shape scene),
  return only<maybe<tree_distance<S>>, tree>(scene, [&](const tree& x) { return nearest_object(a, x); });)
GRAZE_CALL(all_overlaps, list<u64>, (solid a, shape scene),
  if (const auto round = try_bounds(a); !round && round.error() != errc::unbounded) return round.error();
  return only<list<u64>, tree>(scene, [&](const tree& x) { return keys_of(all_overlaps(a, x)); });)
GRAZE_CALL(all_pairs_within, list<tree_pair>, (shape scene, maybe<shape> other, S margin),
  if (!other) {
    return only<list<tree_pair>, tree>(scene, [&](const tree& x) { return try_all_pairs_within(x, margin); });
  }
  return on_two<list<tree_pair>, tree>(
      scene, *other, [&](const tree& x, const tree& y) { return try_all_pairs_within(x, y, margin); });)

// Grids.

GRAZE_CALL(grid_fill, nothing, (kept& world, cell first, cell counts, bool is_solid),
  return edit<grid>(world, [&](grid& x) { return x.try_fill(first, counts, is_solid); });)

// Hashing and saving. A hash starts as `hash_start` gives it, and takes in one value a call.

GRAZE_CALL(hash_start, u64, (), return io::fnv{}.value;)
GRAZE_CALL(hash_shape, u64, (u64 hash, shape value), return digest(hash, value);)
GRAZE_CALL(hash_bool, u64, (u64 hash, bool value), return digest(hash, value);)
GRAZE_CALL(hash_int, u64, (u64 hash, std::int64_t value), return digest(hash, value);)
GRAZE_CALL(hash_uint, u64, (u64 hash, u64 value), return digest(hash, value);)
GRAZE_CALL(to_bytes, list<u8>, (shape a), return saved(a);)
GRAZE_CALL(from_bytes, shape, (list<u8> bytes),
  return object_loader<S, D>::from_bytes(std::as_bytes(std::span{bytes}));)

// JavaScript has a JSON parser of its own, so WebAssembly goes without these.
#ifdef GRAZE_C_NO_JSON
#define GRAZE_JSON_CALL(...)
#else
#define GRAZE_JSON_CALL GRAZE_CALL
#endif

GRAZE_JSON_CALL(to_json, text, (shape a), return object_to_json(a);)
GRAZE_JSON_CALL(from_json, shape, (text json), return object_parser<S, D>::from_json(json);)

// The same for the rest of a game's state.
#define GRAZE_STATE(name, T) \
  GRAZE_CALL(hash_##name, u64, (u64 hash, T value), return digest(hash, value);) \
  GRAZE_CALL(name##_to_bytes, list<u8>, (T value), return saved(value);) \
  GRAZE_CALL(name##_from_bytes, T, (list<u8> bytes), \
    return try_from_bytes<T>(std::as_bytes(std::span{bytes}));) \
  GRAZE_JSON_CALL(name##_to_json, text, (T value), return try_to_json(value);) \
  GRAZE_JSON_CALL(name##_from_json, T, (text json), return try_from_json<T>(json);)

GRAZE_STATE(scalar, S)
GRAZE_STATE(vec, V)
GRAZE_STATE(rotation, turn)
GRAZE_STATE(pose, frame)
GRAZE_STATE(body, body)
GRAZE_STATE(random, xorshift32)
GRAZE_STATE(character_options, walker)

#undef GRAZE_STATE
#undef GRAZE_JSON_CALL

GRAZE_CALL(to_svg, text, (list<drawing> items), return picture_of(items);)

// Numbers.

GRAZE_CALL(add, S, (S x, S y), return x + y;)
GRAZE_CALL(subtract, S, (S x, S y), return x - y;)
GRAZE_CALL(multiply, S, (S x, S y), return x * y;)
GRAZE_CALL(divide, S, (S x, S y), if (y == S{0}) return errc::division_by_zero; return x / y;)
GRAZE_CALL(pi, S, (), return pi<S>();)
GRAZE_CALL(sqrt, S, (S x), return graze::sqrt(x);)
GRAZE_CALL(sin, S, (S x), return graze::sin(x);)
GRAZE_CALL(cos, S, (S x), return graze::cos(x);)
GRAZE_CALL(tan, S, (S x), return graze::tan(x);)
GRAZE_CALL(asin, S, (S x), return graze::asin(x);)
GRAZE_CALL(acos, S, (S x), return graze::acos(x);)
GRAZE_CALL(atan, S, (S x), return graze::atan(x);)
GRAZE_CALL(exp, S, (S x), return graze::exp(x);)
GRAZE_CALL(log, S, (S x), return graze::log(x);)
GRAZE_CALL(clamp01, S, (S x), return graze::clamp01(x);)
GRAZE_CALL(round_half_up, S, (S x), return graze::round_half_up(x);)
GRAZE_CALL(atan2, S, (S y, S x), return graze::atan2(y, x);)
GRAZE_CALL(pow, S, (S x, S y), return graze::pow(x, y);)
GRAZE_CALL(clamp, S, (S x, S low, S high), return graze::clamp(x, low, high);)
GRAZE_CALL(approach, S, (S current, S target, S step),
  return graze::approach(current, target, step);)
GRAZE_CALL(lerp, S, (S a, S b, S t), return graze::lerp(a, b, t);)
GRAZE_CALL(inverse_lerp, S, (S a, S b, S x), return graze::inverse_lerp(a, b, x);)
GRAZE_CALL(remap, S, (S x, S from_a, S from_b, S to_a, S to_b),
  return graze::remap(x, from_a, from_b, to_a, to_b);)
GRAZE_CALL(to_radians, S, (S degrees), return graze::to_radians(degrees);)
GRAZE_CALL(to_degrees, S, (S radians), return graze::to_degrees(radians);)
GRAZE_CALL(wrap_angle, S, (S radians), return graze::wrap_angle(radians);)
GRAZE_CALL(normalize_angle, S, (S radians), return graze::normalize_angle(radians);)
GRAZE_CALL(angle_difference, S, (S from, S to), return graze::angle_difference(from, to);)
GRAZE_CALL(approach_angle, S, (S current, S target, S step),
  return graze::approach_angle(current, target, step);)
GRAZE_CALL(evaluate_curve, S, (list<knot> points, S x),
  return graze::try_evaluate_curve(points, x);)
GRAZE_CALL(invert_curve, maybe<S>, (list<knot> points, S y),
  return graze::try_invert_curve(points, y);)
GRAZE_CALL(random_seed, xorshift32, (u32 seed), return xorshift32{seed};)
GRAZE_CALL(random_next, draw<S>, (xorshift32 generator),
  const S value = generator.next<S>();
  return draw<S>{value, generator};)

// Vectors and rotations.

GRAZE_CALL(dot, S, (V a, V b), return graze::dot(a, b);)
GRAZE_CALL(angle_between, S, (V a, V b), return graze::angle_between(a, b);)
GRAZE_CALL(length, measured<S>, (V v), return graze::length(v);)
GRAZE_CALL(length_squared, measured<S>, (V v), return graze::length_squared(v);)
GRAZE_CALL(normalize, V, (V v), return graze::try_normalize(v);)
GRAZE_CALL(normalize_or_zero, V, (V v), return graze::normalize_or_zero(v);)
GRAZE_CALL(direction_between, V, (V from, V to), return graze::direction_between(from, to);)
GRAZE_CALL(clamp_length, V, (V v, S limit), return graze::clamp_length(v, limit);)
GRAZE_CALL(lerp_vec, V, (V a, V b, S t), return graze::lerp(a, b, t);)
GRAZE_CALL(approach_vec, V, (V current, V target, S step),
  return graze::approach(current, target, step);)
GRAZE_CALL(project, V, (V v, V direction), return graze::project(v, direction);)
GRAZE_CALL(reject, V, (V v, V direction), return graze::reject(v, direction);)
GRAZE_CALL(redirect_along, V, (V v, V direction), return graze::redirect_along(v, direction);)
GRAZE_CALL(add_along, V, (V v, V direction, S amount),
  return graze::add_along(v, direction, amount);)
GRAZE_CALL(with_component_along, V, (V v, V direction, S amount),
  return graze::with_component_along(v, direction, amount);)
GRAZE_CALL(in_range, bool, (V from, V to, S range), return graze::in_range(from, to, range);)
GRAZE_CALL(in_cone, bool, (V origin, V facing, S half_angle, S range, V target),
  return graze::in_cone(origin, facing, half_angle, range, target);)
GRAZE_CALL(in_line, bool, (V origin, V facing, S length, S half_width, V target),
  return graze::in_line(origin, facing, length, half_width, target);)
GRAZE_CALL(rotate, V, (turn q, V v), return q.try_apply(v);)
GRAZE_CALL(compose, turn, (turn a, turn b), return a * b;)
GRAZE_CALL(inverse, turn, (turn q), return q.inverse();)
GRAZE_CALL(to_world, V, (frame pose, V local), return pose.try_apply(local);)
GRAZE_CALL(to_local, V, (frame pose, V world), return pose.try_apply_inverse(world);)
GRAZE_CALL(slerp, turn, (turn a, turn b, S t), return graze::try_slerp(a, b, t);)
GRAZE_CALL(rotation_between, turn, (V from, V to), return graze::try_rotation_between(from, to);)
GRAZE_CALL(turn_toward, turn, (turn q, turn target, S max_angle),
  return graze::turn_toward(q, target, max_angle);)
GRAZE_CALL(face_toward, turn, (turn q, V position, V target, S max_angle),
  return graze::face_toward(q, position, target, max_angle);)

// Physics.

GRAZE_CALL(cancel_into, V, (V v, V normal), return graze::cancel_into(v, normal);)
GRAZE_CALL(ballistic_position, V, (V p, V v, V gravity, S t),
  return graze::ballistic_position(p, v, gravity, t);)
GRAZE_CALL(launch_velocity, V, (V from, V to, V gravity, S t),
  return graze::launch_velocity(from, to, gravity, t);)
GRAZE_CALL(takeoff_speed, S, (S height, S gravity), return graze::takeoff_speed(height, gravity);)
GRAZE_CALL(linear_drag, V, (V v, S rate, S dt), return graze::linear_drag(v, rate, dt);)
GRAZE_CALL(quadratic_drag, V, (V v, S k, S dt), return graze::quadratic_drag(v, k, dt);)
GRAZE_CALL(add_force, V, (V v, V force, S inverse_mass, S dt),
  return graze::add_force(v, force, inverse_mass, dt);)
GRAZE_CALL(radial_impulse, V, (V center, V p, S strength, S radius),
  return graze::radial_impulse(center, p, strength, radius);)
GRAZE_CALL(collision_impulse, V, (V va, S inverse_mass_a, V vb, S inverse_mass_b, V normal, S restitution),
  return graze::collision_impulse(va, inverse_mass_a, vb, inverse_mass_b, normal, restitution);)
GRAZE_CALL(steer, V, (V v, V desired, S acceleration, S dt),
  return graze::steer(v, desired, acceleration, dt);)

// Gameplay. A verb gives the body as it is afterwards.

GRAZE_CALL(jump_off, body, (body state, V normal, S speed),
  graze::jump_off(state, normal, speed); return state;)
GRAZE_CALL(bounce, body, (body state, V normal, S restitution),
  graze::bounce(state, normal, restitution); return state;)
GRAZE_CALL(dash, body, (body state, V direction, S speed),
  graze::dash(state, direction, speed); return state;)
GRAZE_CALL(knock_back, body, (body state, V source, S speed, S lift),
  graze::knock_back(state, source, speed, lift); return state;)
GRAZE_CALL(leap_to, body, (body state, V target, V gravity, S t),
  graze::leap_to(state, target, gravity, t); return state;)
GRAZE_CALL(run_along, body, (body state, V direction, S speed, S acceleration, S dt),
  graze::run_along(state, direction, speed, acceleration, dt); return state;)
GRAZE_CALL(skid, body, (body state, V normal, S deceleration, S dt),
  graze::skid(state, normal, deceleration, dt); return state;)
GRAZE_CALL(apply_gravity, body, (body state, V gravity, S dt),
  graze::apply_gravity(state, gravity, dt); return state;)
GRAZE_CALL(apply_drag, body, (body state, S rate, S dt),
  graze::apply_drag(state, rate, dt); return state;)
GRAZE_CALL(apply_impulse, body, (body state, V impulse, S inverse_mass),
  graze::apply_impulse(state, impulse, inverse_mass); return state;)
GRAZE_CALL(seek, body, (body state, V target, S speed, S acceleration, S dt),
  graze::seek(state, target, speed, acceleration, dt); return state;)
GRAZE_CALL(flee, body, (body state, V threat, S speed, S acceleration, S dt),
  graze::flee(state, threat, speed, acceleration, dt); return state;)
GRAZE_CALL(arrive, body, (body state, V target, S speed, S acceleration, S dt),
  graze::arrive(state, target, speed, acceleration, dt); return state;)
GRAZE_CALL(home_in, body, (body state, V target, S max_angle),
  graze::home_in(state, target, max_angle); return state;)
GRAZE_CALL(fly, body, (body state, V gravity, S dt),
  graze::fly(state, gravity, dt); return state;)
GRAZE_CALL(land, landed, (body state, V normal),
  const S speed = graze::land(state, normal); return landed{state, speed};)

#if GRAZE_C_DIMENSION == 2

GRAZE_CALL(orientation, int, (V a, V b, V c), return graze::orientation(a, b, c);)
GRAZE_CALL(cross, S, (V a, V b), return graze::cross(a, b);)
GRAZE_CALL(rotation_from_angle, turn, (S angle), return graze::try_rotation_from_angle(angle);)
GRAZE_CALL(to_angle, S, (turn q), return graze::to_angle(q);)
GRAZE_CALL(look_rotation, turn, (V forward), return graze::try_look_rotation(forward);)
GRAZE_CALL(upright_capsule_sweep_enters, bool, (V start, V end, S length, S radius, solid b),
  return graze::upright_capsule_sweep_enters(start, end, length, radius, b);)
GRAZE_CALL(collide, maybe<penetration<S>>, (shape a, shape b, maybe<S> step),
  return on_two<maybe<penetration<S>>, polygon<S>>(a, b, [&](const auto& x, const auto& y) {
    return step ? collide(x, y, *step) : collide(x, y);
  });)
GRAZE_CALL(escape, maybe<penetration<S>>, (shape a, shape b, maybe<S> step),
  return on_two<maybe<penetration<S>>, polygon<S>>(a, b, [&](const auto& x, const auto& y) {
    return step ? escape(x, y, *step) : escape(x, y);
  });)
GRAZE_CALL(gap, maybe<gap_segment<S>>, (shape a, shape b, maybe<S> step),
  return on_two<maybe<gap_segment<S>>, polygon<S>>(a, b, [&](const auto& x, const auto& y) {
    return step ? gap(x, y, *step) : gap(x, y);
  });)
GRAZE_CALL(coerce_out, V, (shape a, shape b),
  return on_two<V, polygon<S>>(a, b, [](const auto& x, const auto& y) { return try_coerce_out(x, y); });)
GRAZE_CALL(coerce_in, V, (shape a, shape b),
  return on_two<V, polygon<S>>(a, b, [](const auto& x, const auto& y) { return try_coerce_in(x, y); });)
GRAZE_CALL(triangulate, list<list<V>>, (shape a),
  return only<list<list<V>>, polygon<S>>(a, [](const polygon<S>& x) {
    list<list<V>> all;
    for (const auto& [i, j, k] : triangulate(x)) all.push_back({x.points()[i], x.points()[j], x.points()[k]});
    return all;
  });)
GRAZE_CALL(convex_decomposition, list<shape>, (shape a),
  return only<list<shape>, polygon<S>>(a, [](const polygon<S>& x) -> result<list<shape>> {
    const auto parts = try_convex_decomposition(x);
    if (!parts) return parts.error();
    list<shape> all;
    for (const auto& one : *parts) all.push_back(shape::of(one));
    return all;
  });)

#else

GRAZE_CALL(orientation, int, (V a, V b, V c, V d), return graze::orientation(a, b, c, d);)
GRAZE_CALL(cross, V, (V a, V b), return graze::cross(a, b);)
GRAZE_CALL(rotation_from_axis_angle, turn, (V axis, S angle),
  return graze::try_rotation_from_axis_angle(axis, angle);)
GRAZE_CALL(look_rotation, turn, (V forward, V up), return graze::try_look_rotation(forward, up);)
GRAZE_CALL(rotation_from_euler, turn, (V angles, euler_order order),
  return graze::try_rotation_from_euler(angles, order);)
GRAZE_CALL(to_euler, V, (turn q, euler_order order), return graze::to_euler(q, order);)
GRAZE_CALL(volume, measured<S>, (solid a),
  if (!a.is().traits.bounded) return errc::unbounded;
  return volume(a);)
GRAZE_CALL(set_vertices, nothing, (kept& mesh, list<V> vertices),
  return edit<triangle_mesh<S, D>>(mesh, [&](auto& x) { return x.try_set_vertices(vertices); });)
GRAZE_CALL(set_heights, nothing, (kept& terrain, u32 column, u32 row, list<S> heights, u32 width),
  return edit<height_field<S>>(terrain, [&](auto& x) { return x.try_set_heights(column, row, heights, width); });)
GRAZE_CALL(set_hole, nothing, (kept& terrain, u32 column, u32 row, bool is_hole),
  return edit<height_field<S>>(terrain, [&](auto& x) { return x.try_set_hole(column, row, is_hole); });)

#endif
