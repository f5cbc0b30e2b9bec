# A box that a capsule can be swept against. Godot 3's own sweeps go centimetres into a solid
# before they stop, which Godot 4's do not.
extends Reference

var place: Transform
var half: Vector3


# The shortest way from the box to a point.
func gap(point: Vector3) -> Vector3:
	var p: Vector3 = place.xform_inv(point)
	var inside := Vector3(clamp(p.x, -half.x, half.x), clamp(p.y, -half.y, half.y), clamp(p.z, -half.z, half.z))
	return place.basis.xform(p - inside)


# The point of an upright segment that is nearest to the box.
func nearest(low: Vector3, high: Vector3) -> Vector3:
	if gap(low).y >= 0.0:
		return low
	for _i in 20:
		var middle := (low + high) / 2.0
		if gap(middle).y >= 0.0:
			high = middle
		else:
			low = middle
	return high


# Returns the first contact of an upright capsule within a reach, or nothing. The distance to
# a convex solid is convex, so Newton's steps never pass the contact.
func sweep(low: Vector3, high: Vector3, radius: float, direction: Vector3, reach: float) -> Dictionary:
	var distance := 0.0
	while distance <= reach:
		var point := nearest(low + direction * distance, high + direction * distance)
		var away := gap(point)
		var closing := -away.normalized().dot(direction)
		var clear := away.length() - radius
		if closing < 1e-3:
			break
		if clear < 2e-5:
			return {distance = distance, point = point - away, normal = away.normalized()}
		distance += clear / closing
	return {}
