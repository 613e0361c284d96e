extends RefCounted
# The bytes of a saved match: a mark, a digest of the rest, and a dictionary.

const MARK := "wits-godot-1"
const DIGEST_BYTES := 32


static func encode(saved: Dictionary) -> PackedByteArray:
	var body := var_to_bytes(saved)
	return MARK.to_ascii_buffer() + _digest(body) + body


# Empty unless `encode` gave those very bytes.
static func decode(bytes: PackedByteArray) -> Dictionary:
	var header_bytes := MARK.length() + DIGEST_BYTES
	var body := bytes.slice(header_bytes)
	if body.is_empty() or bytes.slice(0, header_bytes) != MARK.to_ascii_buffer() + _digest(body):
		return {}
	return bytes_to_var(body)


static func _digest(bytes: PackedByteArray) -> PackedByteArray:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(bytes)
	return hashing.finish()
