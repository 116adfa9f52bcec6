#include <doctest/doctest.h>

#include "protocol/codec.hpp"
#include "shared/base/random.hpp"

namespace ilk {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr EntityId ana{7};
constexpr EntityId door{3};
const Pose ana_pose{{1, 2, 3}, {0, 1, 0}, 1.6F, EntityId{9}};
const Cause ana_cause{ana, 4, Phase::Acting, 2};

ClientBatch full_client_batch() {
    return {
        .hello = Hello{.room = "vault", .name = "ana", .trusted = true, .spectator = true, .resume = {5, 6}},
        .commands = {{Verb::Give, 11, {ana, "ana"}, {door, "door"}, "gold", "front", 3, {4, 5, 6}, 0.5F}},
        .phases = {{ana, 4, door, 1, 2, Phase::Ending, true, 12.5, true, PoseReport{ana_pose, 8, 9}, 1.5F}},
        .debug_aim = ana_pose,
        .goodbye = true,
        .world_generation = 2};
}

Blueprint door_blueprint() {
    const Condition powered{
        Condition::Subject::State, "power", "main", Comparison::Equal, 2, true, true, "dark"};
    const StepDef hold{StepKind::Hold, NetPolicy::ServerOnly, Instancing::SharedPerObject, 2, 3};
    const Side front{.name = "front",
                     .stand = Vec3{1, 0, 0},
                     .order = Order::Parallel,
                     .capacity = 2,
                     .conditions = {powered},
                     .move = StepDef{StepKind::Walk},
                     .actions = {{"pull", hold, {powered}, "Open", "Pull it", true}}};
    const Hull wedge{{Vec3{-1}, Vec3{1}}, {{{0, 0, 1}, 0.5F}}};
    return {{front}, {wedge}, {"Creak"}, {{"colour", std::string{"red"}}}};
}

ServerBatch full_server_batch() {
    const Refusal too_far{Reason::OutOfRange, 3.1F, 2, "closer"};
    const EntityPatch patch{.id = door,
                            .class_name = "door",
                            .blueprint = std::make_shared<const Blueprint>(door_blueprint()),
                            .fields = {{1, true}, {2, Vec3{1, 2, 3}}, {3, Value{}}},
                            .tables = {{4, {{"gold", 3}}}},
                            .connections = {{{"OnOpen", "lamp", "TurnOn", "2", 0.5F, 1, UseType::On, 1}}},
                            .class_capabilities = 5};
    const QueuedInput input{.due = 40,
                            .target = "lamp",
                            .input = "TurnOn",
                            .signal = {2, ana, door, UseType::On, 1},
                            .cause = ana_cause};
    return {.tick = 30,
            .welcome = Welcome{.player = ana,
                               .session = {5, 6},
                               .rules_revision = 3,
                               .world_generation = 2,
                               .epoch = 1,
                               .settings = {.tick_rate = 60,
                                            .metre = 100,
                                            .movement = Movement::Host,
                                            .view_range = 4000,
                                            .relay_poses = false},
                               .solids = {{door_blueprint().hulls[0], true, false}},
                               .classes = {{"door", {"closed", "open"}}}},
            .farewell = Farewell{Farewell::Kind::Kicked, "be nice"},
            .switches = Switches{false, true},
            .patches = {patch},
            .phases = {{ana, 4, door, 1, 2, Phase::Acting, false, 29}},
            .verdicts = {{ana, 4, door, Outcome::Rejected, too_far, true}},
            .notices = {{Notice::Kind::Cue, door, "Creak", 0.5F, ana, ana_cause}},
            .pending_inputs = {{input}},
            .correction = Correction{ana, ana_pose, 2, too_far},
            .shapes = {{DebugShape::Kind::Box, Vec3{0}, Vec3{1}, true, "hull"}},
            .results = {{ana, 11, door, "no such item"}},
            .poses = {{ana, ana_pose}},
            .out_of_view = {door}};
}

ServerBatch through_the_wire(const ServerBatch& batch) {
    ServerBatchReader reader;
    std::optional<ServerBatch> read;
    for (const Bytes& packet : encode(batch)) {
        read = reader.read(packet);
    }
    return read.value();
}

Blueprint& own_blueprint(ServerBatch& batch) {
    const auto copy = std::make_shared<Blueprint>(door_blueprint());
    batch.patches[0].blueprint = copy;
    return *copy;
}

/// What the decoder says of a sound batch after `spoil` has changed it.
template <class Batch>
std::string complaint(const Batch& sound, void (*spoil)(Batch&)) {
    Batch batch = sound;
    spoil(batch);
    try {
        if constexpr (std::is_same_v<Batch, ClientBatch>) {
            (void)decode_client_batch(encode(batch));
        } else {
            (void)through_the_wire(batch);
        }
    } catch (const Malformed& fault) {
        return fault.what();
    }
    return "nothing";
}

template <class Batch>
struct Fault {
    std::string complaint;
    std::vector<void (*)(Batch&)> ways;
};

template <class Batch>
void check_faults(const Batch& sound, const std::vector<Fault<Batch>>& faults) {
    for (const Fault<Batch>& fault : faults) {
        for (std::size_t way = 0; way < fault.ways.size(); ++way) {
            CAPTURE(way);
            CHECK(complaint(sound, fault.ways[way]) == fault.complaint);
        }
    }
}

TEST_CASE("a client's batch arrives as it was sent") {
    const ClientBatch sent = full_client_batch();
    const ClientBatch read = decode_client_batch(encode(sent));

    REQUIRE(read.hello);
    CHECK(read.hello->version == wire_version);
    CHECK(read.hello->room == "vault");
    CHECK(read.hello->name == "ana");
    CHECK(read.hello->trusted);
    CHECK(read.hello->spectator);
    CHECK(read.hello->resume == SessionKey{5, 6});
    CHECK(read.commands == sent.commands);
    CHECK(read.phases == sent.phases);
    CHECK(read.debug_aim == ana_pose);
    CHECK(read.goodbye);
    CHECK(read.world_generation == 2);
}

TEST_CASE("a server's batch arrives as it was sent") {
    const ServerBatch sent = full_server_batch();
    const ServerBatch read = through_the_wire(sent);

    CHECK(read.tick == 30);
    CHECK(read.farewell.value().kind == Farewell::Kind::Kicked);
    CHECK(read.farewell.value().text == "be nice");
    CHECK(read.switches == sent.switches);
    CHECK(read.phases == sent.phases);
    CHECK(read.verdicts == sent.verdicts);
    CHECK(read.notices == sent.notices);
    CHECK(read.pending_inputs == sent.pending_inputs);
    CHECK(read.correction == sent.correction);
    CHECK(read.shapes == sent.shapes);
    CHECK(read.results == sent.results);

    const Welcome& welcome = read.welcome.value();
    CHECK(welcome.player == ana);
    CHECK(welcome.session == SessionKey{5, 6});
    CHECK(welcome.rules_revision == 3);
    CHECK(welcome.world_generation == 2);
    CHECK(welcome.epoch == 1);
    CHECK(welcome.settings == sent.welcome->settings);
    CHECK(welcome.solids == sent.welcome->solids);
    CHECK(welcome.classes.at(0).states == sent.welcome->classes[0].states);
    CHECK(read.poses.at(0).pose == ana_pose);
    CHECK(read.out_of_view == sent.out_of_view);

    const EntityPatch& patch = read.patches.at(0);
    CHECK(patch.id == door);
    CHECK(patch.class_name == "door");
    CHECK(*patch.blueprint == door_blueprint());
    CHECK(patch.fields == sent.patches[0].fields);
    CHECK(patch.tables == sent.patches[0].tables);
    CHECK(patch.connections == sent.patches[0].connections);
    CHECK(patch.class_capabilities == 5);
}

TEST_CASE("every type of value keeps its type") {
    const std::vector<Value> values{{},   false,         -7,
                                    0.0F, std::string{}, std::string{"a\0b", 3},
                                    door, Vec3{1, 2, 3}, Quat{0.5F, 0.1F, 0.2F, 0.3F}};
    for (const Value& value : values) {
        CHECK(through_the_wire({.notices = {{.value = value}}}).notices.at(0).value == value);
    }
}

TEST_CASE("a refusal whose distance has overflowed can still be read") {
    const Verdict sent{.outcome = Outcome::Rejected, .why = {Reason::OutOfRange, INFINITY, 2}};
    const Refusal read = through_the_wire({.verdicts = {sent}}).verdicts.at(0).why;
    CHECK(read.measured == std::numeric_limits<float>::max());
    CHECK(read.limit == 2);
}

TEST_CASE("an empty list, which clears one, differs from no list") {
    const ServerBatch cleared =
        through_the_wire({.patches = {{.id = door, .connections = std::vector<Connection>{}}},
                          .pending_inputs = std::vector<QueuedInput>{}});
    CHECK(cleared.pending_inputs.has_value());
    CHECK(cleared.patches.at(0).connections.has_value());

    const ServerBatch untouched = through_the_wire({.patches = {{.id = door}}});
    CHECK_FALSE(untouched.pending_inputs.has_value());
    CHECK(untouched.patches.at(0).empty());
}

TEST_CASE("a batch that is too big for one packet travels in parts") {
    const Notice long_notice{.name = std::string(max_server_packet_bytes / 2, 'x')};
    const ServerBatch sent{.notices = std::vector<Notice>(5, long_notice)};
    const std::vector<Bytes> packets = encode(sent);
    REQUIRE(packets.size() == 3);

    ServerBatchReader reader;
    CHECK(packets[0].size() <= max_server_packet_bytes);
    CHECK_FALSE(reader.read(packets[0]).has_value());
    CHECK_FALSE(reader.read(packets[1]).has_value());
    CHECK(reader.read(packets[2]).value().notices == sent.notices);
}

TEST_CASE("a relayed pose takes twelve bytes and is within four millimetres, however far apart players are") {
    Snapshot sent{.tick = 9};
    for (std::uint32_t index = 0; index < 16; ++index) {
        const auto step = static_cast<float>(index);
        sent.poses.push_back({EntityId{100 + index}, {.feet = {5000 + step * 3.217F, -step * 0.013F, 2}}});
    }
    const std::size_t empty_bytes = encode(Snapshot{.tick = 9}, Settings{})[0].size();
    CHECK(encode(sent, Settings{})[0].size() <= empty_bytes + 40 + sent.poses.size() * 12);

    sent.poses.push_back({EntityId{116}, {.feet = {-5000, 0, 2}}});
    sent.poses.push_back({EntityId{900'000}, {.feet = {5000, 0, 2}}});
    const Snapshot read = SnapshotReader{}.read(encode(sent, Settings{})[0]).value();
    REQUIRE(read.poses.size() == sent.poses.size());
    for (std::size_t index = 0; index < sent.poses.size(); ++index) {
        const Vec3 error = glm::abs(read.poses[index].pose.feet - sent.poses[index].pose.feet);
        CHECK(read.poses[index].player == sent.poses[index].player);
        CHECK(std::max({error.x, error.y, error.z}) <= 0.004F);
    }
}

TEST_CASE("a crowd's poses are split over packets that each fit a datagram") {
    const Snapshot sent{.tick = 9, .poses = std::vector<PlayerPose>(200, {ana, ana_pose})};
    std::size_t poses = 0;
    for (const Bytes& packet : encode(sent, Settings{})) {
        CHECK(packet.size() <= max_pose_packet_bytes);
        const Snapshot read = SnapshotReader{}.read(packet).value();
        CHECK(read.tick == 9);
        CHECK(read.poses.at(0).pose == ana_pose);
        poses += read.poses.size();
    }
    CHECK(poses == 200);
}

TEST_CASE("a client's pose is passed on even if it is not finite, for the room to correct") {
    const PoseUpdate sent{PoseReport{{.feet = {not_a_number, 2, 0}}, 8, 1}, 4, 2};
    const PoseUpdate read = decode_pose_update(encode(sent));

    CHECK(std::isnan(read.pose.value().pose.feet.x));
    CHECK(read.pose.value().sequence == 8);
    CHECK(read.answered == 4);
    CHECK(read.world_generation == 2);
}

TEST_CASE("each value out of range in a client's batch is named") {
    using B = ClientBatch;
    static const std::string long_name(max_name_bytes + 1, 'x');
    static const std::string long_value(max_value_bytes + 1, 'x');
    const std::vector<Fault<B>> faults{
        {"nothing",
         {[](B& b) { b.hello->name = long_name.substr(1); },
          [](B& b) { b.phases[0].argument = long_value.substr(1); },
          [](B& b) { b.commands.resize(max_messages_per_client_batch - 1); }}},
        {"a packet is too big", {[](B& b) { b.hello->name.resize(max_client_packet_bytes); }}},
        {"a batch holds too many messages", {[](B& b) { b.commands.resize(max_messages_per_client_batch); }}},
        {"a text is too long",
         {[](B& b) { b.hello->name = long_name; }, [](B& b) { b.hello->room = long_name; },
          [](B& b) { b.commands[0].name = long_name; }, [](B& b) { b.commands[0].detail = long_name; },
          [](B& b) { b.commands[0].player.name = long_name; },
          [](B& b) { b.commands[0].target.name = long_name; }, [](B& b) { b.commands[0].value = long_value; },
          [](B& b) { b.phases[0].argument = long_value; }}},
        {"a phase belongs to no use",
         {[](B& b) { b.phases[0].request = 0; }, [](B& b) { b.phases[0].phase = Phase::None; }}},
        {"a phase has an impossible time",
         {[](B& b) { b.phases[0].tick = not_a_number; }, [](B& b) { b.phases[0].tick = -1e10; },
          [](B& b) { b.phases[0].tick = 1e10; }}},
        {"an enumeration is out of range", {[](B& b) { b.phases[0].phase = Phase{4}; }}},
        {"a number is not finite",
         {[](B& b) { b.commands[0].delay = infinity; }, [](B& b) { b.commands[0].at.z = not_a_number; },
          [](B& b) { b.phases[0].argument = not_a_number; },
          [](B& b) { b.phases[0].argument = Vec3{infinity}; },
          [](B& b) { b.phases[0].argument = Quat{infinity, 0, 0, 0}; }}},
    };
    check_faults(full_client_batch(), faults);
}

TEST_CASE("each value out of range in a server's batch is named") {
    using B = ServerBatch;
    const std::vector<Fault<B>> faults{
        {"a tick is out of range", {[](B& b) { b.tick = -1; }, [](B& b) { b.tick = never; }}},
        {"an entity has no id", {[](B& b) { b.patches[0].id = EntityId::None; }}},
        {"a text is too long", {[](B& b) { b.welcome->classes[0].states[0].resize(max_name_bytes + 1); }}},
        {"the tick rate is out of range",
         {[](B& b) { b.welcome->settings.tick_rate = 0; },
          [](B& b) { b.welcome->settings.tick_rate = 1001; }}},
        {"a setting is not positive",
         {[](B& b) { b.welcome->settings.metre = 0; }, [](B& b) { b.welcome->settings.eye_height = -1; },
          [](B& b) { b.welcome->settings.use_range = 0; }}},
        {"a pose is not finite",
         {[](B& b) { b.correction->pose.view.x = not_a_number; },
          [](B& b) { b.poses[0].pose.eye_height = infinity; }}},
        {"a number is not finite",
         {[](B& b) { b.shapes[0].to.x = infinity; }, [](B& b) { b.welcome->settings.top_speed = infinity; },
          [](B& b) { b.welcome->solids[0].hull.planes[0].distance = infinity; },
          [](B& b) { b.patches[0].connections->front().delay = infinity; },
          [](B& b) { b.pending_inputs->front().signal.use_value = infinity; },
          [](B& b) { own_blueprint(b).sides[0].move->seconds = infinity; }}},

    };
    check_faults(full_server_batch(), faults);
}

TEST_CASE("a client skips a later server's messages that it does not know, and takes the rest") {
    constexpr std::uint8_t unknown = 200;
    ServerBatch sent = full_server_batch();
    const ServerBatch plain = through_the_wire(sent);
    sent.phases.push_back({.request = 7, .phase = Phase{unknown}});
    sent.notices.push_back({.kind = Notice::Kind{unknown}});
    sent.shapes.push_back({.kind = DebugShape::Kind{unknown}});
    const ServerBatch read = through_the_wire(sent);

    CHECK(read.phases == plain.phases);
    CHECK(read.notices == plain.notices);
    CHECK(read.shapes == plain.shapes);
}

TEST_CASE("a later server's value that a client does not know is taken for the safest that it does") {
    constexpr std::uint8_t unknown = 200;
    ServerBatch sent = full_server_batch();
    sent.verdicts[0].outcome = Outcome{unknown};
    sent.notices[0].cause.phase = Phase{unknown};
    sent.farewell = {Farewell::Kind{unknown}, "banned"};
    sent.welcome->settings.movement = Movement{unknown};
    sent.welcome->settings.use_types = UseTypes{unknown};
    sent.welcome->settings.use_rule = UseRule{unknown};
    Side& side = own_blueprint(sent).sides[0];
    side.move = {StepKind{unknown}, NetPolicy::LocalOnly, Instancing{unknown}};
    side.actions[0].step.policy = NetPolicy{unknown};
    side.conditions[0].comparison = Comparison{unknown};
    const ServerBatch read = through_the_wire(sent);

    CHECK(read.verdicts[0].outcome == Outcome::Interrupted);
    CHECK_FALSE(read.notices[0].cause);
    CHECK(read.farewell->kind == Farewell::Kind::Refused);
    CHECK(read.farewell->text == "banned");
    CHECK(read.welcome->settings.movement == Movement::Checked);
    CHECK(read.welcome->settings.use_types == UseTypes::Explicit);
    CHECK(read.welcome->settings.use_rule == UseRule::Base);
    const Side& seen = read.patches[0].blueprint->sides[0];
    CHECK(seen.move == StepDef{StepKind::Game, NetPolicy::ServerOnly, Instancing::PerExecution});
    CHECK(seen.actions[0].step.policy == NetPolicy::ServerOnly);
    CHECK(seen.conditions[0].subject == Condition::Subject::Hidden);
}

TEST_CASE("a later server's reasons and conditions do not stop an older client") {
    ServerBatch sent = full_server_batch();
    sent.verdicts[0].why.reason = Reason{200};
    own_blueprint(sent).sides[0].conditions[0].subject = Condition::Subject{200};
    const ServerBatch read = through_the_wire(sent);

    CHECK(read.verdicts[0].why.reason == Reason{200});
    CHECK(read.patches[0].blueprint->sides[0].conditions[0].subject == Condition::Subject::Hidden);
}

TEST_CASE("a packet that is cut short is refused, and a damaged one is refused or read, but nothing worse") {
    struct Direction {
        Bytes sound;
        void (*decode)(Packet);
    };
    const std::vector<Direction> directions{
        {encode(full_client_batch()), [](Packet packet) { (void)decode_client_batch(packet); }},
        {encode(PoseUpdate{PoseReport{ana_pose}, 4}),
         [](Packet packet) { (void)decode_pose_update(packet); }},
        {encode(full_server_batch())[0], [](Packet packet) { (void)ServerBatchReader{}.read(packet); }},
        {encode(Snapshot{9, {{ana, ana_pose}}}, {})[0],
         [](Packet packet) { (void)SnapshotReader{}.read(packet); }},
    };
    Random random{1};
    for (const Direction& direction : directions) {
        const Bytes& sound = direction.sound;
        // The last few bytes may be padding.
        for (std::size_t size = 0; size + 8 < sound.size(); size += 1 + size / 16) {
            CHECK_THROWS_AS(direction.decode(Bytes(sound.data(), sound.data() + size)), Malformed);
        }

        int refused = 0;
        for (int round = 0; round < 500; ++round) {
            Bytes damaged = sound;
            damaged[random.below(damaged.size())] = static_cast<std::uint8_t>(random.next());
            try {
                direction.decode(damaged);
            } catch (const Malformed&) {
                ++refused;
            }
        }
        CHECK(refused > 50);
    }
}

}  // namespace
}  // namespace ilk
