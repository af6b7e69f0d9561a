/* The C interface, as a C program uses it. */
#include <graze.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FLAT(name) graze_fixed64_2d_##name
#define ONE GRAZE_FIXED64_ONE
#define CHECK(fact) ((fact) ? 0 : (++failures, printf("line %d: not %s\n", __LINE__, #fact)))
#define OK(call) CHECK((call) == GRAZE_OK)

static int failures;

static FLAT(shape_t) disc(graze_fixed64 x, graze_fixed64 y, graze_fixed64 radius) {
  return (FLAT(shape_t)){GRAZE_FIXED64_2D_BALL, {.ball = {{x, y}, radius}}};
}

static const FLAT(shape_t) slab = {GRAZE_FIXED64_2D_AABB,
                                   {.aabb = {{-9 * ONE, -ONE}, {9 * ONE, 0}}}};

static void queries(void) {
  const FLAT(shape_t) crate = {GRAZE_FIXED64_2D_AABB, {.aabb = {{0, -ONE / 4}, {ONE, ONE}}}};
  FLAT(optional_contact_manifold_t) found;
  OK(FLAT(manifold)(&slab, &crate, NULL, NULL, &found));
  CHECK(found.has_value && found.value.normal.y == ONE && found.value.points.count == 2);
  CHECK(found.value.points.items[1].depth.value == ONE / 4);

  const FLAT(shape_t) hero = disc(0, 3 * ONE, ONE);
  FLAT(character_step_t) step;
  OK(FLAT(move_character)(&hero, &(FLAT(vec_t)){0, -5 * ONE}, &(FLAT(shape_list_t)){&slab, 1}, NULL,
                          NULL, &step));
  CHECK(step.grounded && step.displacement.y == -2 * ONE && step.hits.count > 0);

  FLAT(ballistic_state_t) body = {{0, 0}, {ONE, -ONE}};
  OK(FLAT(jump_off)(&body, &(FLAT(vec_t)){0, ONE}, 3 * ONE, &body));
  CHECK(body.velocity.x == ONE && body.velocity.y == 3 * ONE);
}

static void trees_and_saving(void) {
  FLAT(shape_t) tree = {GRAZE_FIXED64_2D_DYNAMIC_TREE, {.dynamic_tree = {{NULL, 0}}}};
  FLAT(handle_t)* kept = NULL;
  OK(FLAT(create)(&tree, &kept));
  OK(FLAT(tree_insert)(kept, 42, &slab));
  CHECK(FLAT(tree_insert)(kept, 42, &slab) == GRAZE_DUPLICATE_KEY);
  tree = (FLAT(shape_t)){GRAZE_FIXED64_2D_HANDLE, {.handle = kept}};

  const FLAT(shape_t) probe = disc(0, ONE, ONE);
  FLAT(uint64_list_t) keys;
  OK(FLAT(all_overlaps)(&probe, &tree, &keys));
  CHECK(keys.count == 1 && keys.items[0] == 42);

  uint64_t start = 0, before = 0, after = 1;
  FLAT(uint8_list_t) bytes;
  FLAT(shape_t) loaded;
  OK(FLAT(hash_start)(&start));
  OK(FLAT(hash_shape)(start, &tree, &before));
  OK(FLAT(to_bytes)(&tree, &bytes));
  FLAT(destroy)(kept);
  CHECK(FLAT(from_bytes)(&(FLAT(uint8_list_t)){bytes.items, 9}, &loaded) == GRAZE_TRUNCATED);
  OK(FLAT(from_bytes)(&bytes, &loaded));
  OK(FLAT(hash_shape)(start, &loaded, &after));
  CHECK(before == after && before != start);
}

static void json_and_pictures(void) {
  const char* const tree =
      "{\"type\":\"dynamic_tree\",\"objects\":[[\"7\",{\"type\":\"compound\",\"parts\":"
      "[{\"type\":\"expanded\",\"shape\":{\"type\":\"point\",\"at\":[\"1/2\",\"3\"]},"
      "\"margin\":\"2\"}]}]]}";
  const char* text = NULL;
  FLAT(shape_t) loaded;
  OK(FLAT(from_json)(tree, &loaded));
  OK(FLAT(to_json)(&loaded, &text));
  CHECK(text != NULL && strcmp(text, tree) == 0);
  CHECK(FLAT(from_json)("{\"type\":\"point\"", &loaded) == GRAZE_TRUNCATED);
  CHECK(FLAT(from_json)("{\"type\":\"point\"}", &loaded) == GRAZE_MISSING_FIELD);
  CHECK(FLAT(from_json)("{\"type\":\"cone\"}", &loaded) == GRAZE_WRONG_TYPE);
  CHECK(FLAT(from_json)("{\"type\":\"compound\",\"parts\":[1]}", &loaded) == GRAZE_WRONG_TYPE);
  CHECK(FLAT(from_json)("{\"type\":\"capsule\",\"a\":[0,0],\"b\":[0,0],\"radius\":-1}", &loaded) ==
        GRAZE_NEGATIVE_SIZE);

  FLAT(vec_t) v = {0, 0};
  FLAT(uint8_list_t) bytes;
  FLAT(pose_t) frame;
  OK(FLAT(vec_from_json)("[0.5, -2]", &v));
  OK(FLAT(vec_to_bytes)(&v, &bytes));
  CHECK(FLAT(pose_from_bytes)(&bytes, &frame) == GRAZE_WRONG_TYPE);
  OK(FLAT(vec_from_bytes)(&bytes, &v));
  OK(FLAT(vec_to_json)(&v, &text));
  CHECK(v.x == ONE / 2 && strcmp(text, "[\"1/2\",\"-2\"]") == 0);

  FLAT(svg_item_t) item = {.shapes = {&slab, 1}, .label = "floor"};
  OK(FLAT(to_svg)(&(FLAT(svg_item_list_t)){&item, 1}, &text));
  CHECK(strstr(text, "floor</text>") != NULL);
  item.form = GRAZE_FIXED64_2D_SVG_FORM_ARROW;
  CHECK(FLAT(to_svg)(&(FLAT(svg_item_list_t)){&item, 1}, &text) == GRAZE_WRONG_COUNT);
}

static void errors(void) {
  const FLAT(shape_t) negative = {GRAZE_FIXED64_2D_EXPANDED, {.expanded = {&slab, -ONE}}},
                      none = {0};
  FLAT(shape_t) loop = {GRAZE_FIXED64_2D_EXPANDED, {.expanded = {&loop, ONE}}};
  FLAT(aabb_t) box;
  graze_fixed64 x = 7;
  CHECK(FLAT(bounds)(&negative, &box) == GRAZE_NEGATIVE_SIZE);
  CHECK(FLAT(bounds)(&none, &box) == GRAZE_WRONG_TYPE);
  CHECK(FLAT(bounds)(&loop, &box) == GRAZE_TOO_LARGE);
  CHECK(FLAT(bounds)(NULL, &box) == GRAZE_MISSING_FIELD);
  CHECK(FLAT(bounds)(&slab, NULL) == GRAZE_MISSING_FIELD);
  CHECK(FLAT(tree_remove)(NULL, 1) == GRAZE_MISSING_FIELD);
  CHECK(FLAT(from_bytes)(&(FLAT(uint8_list_t)){NULL, 9}, &loop) == GRAZE_MISSING_FIELD);
  /* C++ throws this one. */
  CHECK(FLAT(log)(0, &x) == GRAZE_OUTSIDE_DOMAIN && x == 7);
  CHECK(strncmp(graze_message(GRAZE_OUTSIDE_DOMAIN), "outside_domain: ", 16) == 0);
  FLAT(destroy)(NULL);
}

#ifdef HAS_DOUBLE_3D
#define DEEP(name) graze_double_3d_##name

static void meshes(void) {
  const DEEP(vec_t) corners[] = {{0, 1, 0}, {4, 1, 0}, {0, 1, 4}};
  const DEEP(uint32_x3_t) faces[] = {{{0, 1, 2}}};
  const double heights[] = {2, 2, 2, 2};
  const DEEP(shape_t)
      mesh = {GRAZE_DOUBLE_3D_TRIANGLE_MESH,
              {.triangle_mesh = {.vertices = {corners, 3}, .triangles = {faces, 1}}}};
  const DEEP(shape_t)
      field = {GRAZE_DOUBLE_3D_HEIGHT_FIELD,
               {.height_field = {.heights = {heights, 4}, .columns = 2, .spacing = {4, 4}}}};
  DEEP(shape_t) sight = {GRAZE_DOUBLE_3D_RAY, {.ray = {{3, 5, 0.5}, {0, -1, 0}}}};
  DEEP(optional_cast_hit_t) found;
  OK(DEEP(raycast)(&sight, &mesh, &found));
  CHECK(found.has_value && found.value.t == 4 && found.value.triangle_index.has_value);
  OK(DEEP(raycast)(&sight, &field, &found));
  CHECK(found.has_value && found.value.t == 3);
  sight.as.ray.origin.x = NAN;
  CHECK(DEEP(raycast)(&sight, &field, &found) == GRAZE_NOT_FINITE);
}
#endif

int main(void) {
  queries();
  trees_and_saving();
  json_and_pictures();
  errors();
#ifdef HAS_DOUBLE_3D
  meshes();
#endif
  printf("%d failures\n", failures);
  return failures != 0;
}
