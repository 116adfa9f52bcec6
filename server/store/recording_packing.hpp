#pragma once

#include "protocol/codec/packing.hpp"
#include "server/store/recording.hpp"
#include "server/store/recording_generated.h"

namespace ilk {

Offset<fb::rec::Start> pack_start(Builder& builder, const RecordingStart& start);
[[nodiscard]] RecordingStart unpack_start(const fb::rec::Start& packed);

Offset<fb::rec::Input> pack_room_input(Builder& builder, const RoomInput& input);
[[nodiscard]] RoomInput unpack_room_input(const fb::rec::Input& packed);

Offset<fb::rec::Event> pack_room_event(Builder& builder, const RoomEvent& event);
[[nodiscard]] RoomEvent unpack_room_event(const fb::rec::Event& packed);

}  // namespace ilk
