#include "server/session/host/sender.hpp"

#include "protocol/revisions.hpp"
#include "server/session/host/welcome.hpp"

namespace ilk {
namespace {

/// A larger welcome is written on another thread, if there is one.
constexpr std::size_t small_welcome = 500;

bool is_sent_packed(const OpenRoom& open, const Outbox& outbox) {
    return open.world->geometry && outbox.revision() >= 2;
}

}  // namespace

std::size_t welcome_size(const OpenRoom& open, const Outbox& outbox) {
    const Scene& scene = open.room.scene();
    // What is in range is known only once the player has entered.
    const std::size_t entities = scene.settings().view_range > 0
                                     ? std::min(scene.entities.size(), small_welcome)
                                     : scene.entities.size();
    if (!is_sent_packed(open, outbox)) return entities + scene.level->solids().size();
    constexpr std::size_t bytes_per_entity = 1000;
    const PackedGeometry& geometry = *open.world->geometry;
    return entities + (outbox.lacks(geometry) ? geometry.bytes().size() / bytes_per_entity : 0);
}

void Sender::gather(const Step& step) {
    step_ = step;
    const Room& room = step.open->room;
    batches_.gather(room, room.events(), step.switches_before);
    pose_relay_.gather(room, step.generation);
    for (CommonPackets& common : common_) {
        common.packets = {};
    }
}

void Sender::send_welcome(const Recipient& client, const SessionKey& key) {
    const Scene& scene = step_.open->room.scene();
    const EntityId player = client.viewer.player;
    const InterestSet* interest_set = client.viewer.interest_set;
    ServerBatch batch = welcome_batch(step_.open->room, player, interest_set, client.outbox.revision());
    const bool is_small = !has_other_thread_ || welcome_size(*step_.open, client.outbox) <= small_welcome;
    if (is_sent_packed(*step_.open, client.outbox)) {
        client.outbox.put_geometry(*batch.welcome, step_.open->world->geometry);
    } else {
        batch.welcome->solids = scene.level->solids();
    }
    batch.welcome->session = key;
    batch.welcome->world = name_of(*step_.open->world).substr(0, max_name_bytes);
    batch.welcome->world_generation = step_.generation;
    batches_.add_cues_on_arrivals(batch, interest_set);
    client.receipts.move_unsent_to(batch, player, batches_.inputs_caused_by(player));

    if (interest_set || is_small) {
        batch.patches = describe_entities(scene, interest_set ? interest_set->known : scene.entities.all(),
                                          client.viewer);
        if (is_small || !batch.welcome->geometry) {
            client.outbox.add(std::move(batch), step_.mark);
        } else {
            client.outbox.add_unfinished(std::move(batch), step_.mark, [](ServerBatch& /*whole*/) {});
        }
        return;
    }
    // The copy costs only what the room has changed. It lies over the world, which must outlive it.
    client.outbox.add_unfinished(
        std::move(batch), step_.mark,
        [world = step_.open->world, copy = scene, viewer = client.viewer](ServerBatch& unfinished) {
            unfinished.patches = describe_entities(copy, copy.entities.all(), viewer);
        });
}

std::span<const Bytes> Sender::common_packets(std::uint32_t revision) {
    auto& [writer, packets] = common_[revision - 1];
    if (!packets.empty()) return packets;
    if (revision == wire_revision) {
        packets = writer.write(batches_.common());
    } else {
        ServerBatch older = batches_.common();
        downgrade(older, revision);
        packets = writer.write(older);
    }
    return packets;
}

void Sender::send_batch(const Recipient& client) {
    Outbox& outbox = client.outbox;
    const std::vector<QueuedInput>& pending = batches_.inputs_caused_by(client.viewer.player);
    if (outbox.empty() && !client.receipts.has_unsent(pending) && !batches_.concerns(client.viewer)) {
        if (!has_nothing_to_tell(batches_.common())) outbox.send_now(common_packets(outbox.revision()));
        return;
    }

    ServerBatch& batch = batches_.for_viewer(client.viewer);
    client.receipts.move_unsent_to(batch, client.viewer.player, pending);
    if (has_nothing_to_tell(batch)) return;
    if (outbox.may_send_now(batch, step_.mark, *step_.progress)) {
        downgrade(batch, outbox.revision());
        outbox.send_now(own_writer_.write(batch));
    } else {
        outbox.add(batch, step_.mark);
    }
}

void Sender::send_snapshot(const Recipient& client, Tick since_welcome) {
    client.outbox.send_snapshot(
        pose_relay_.packets_for(client.viewer.interest_set, since_welcome, client.outbox.revision()));
}

}  // namespace ilk
