#pragma once

// Where the game keeps things, as docs/game.md records it. Deliberately not shared with the profile: a
// mistake in either then shows as a failing test.

#include <array>
#include <cstdint>

namespace blurlan::sim::layout {

inline constexpr uint32_t kSend = 0x535770;
inline constexpr uint32_t kRacerLookUp = 0xb915d0;
inline constexpr uint32_t kHub = 0x111d1e8;

// [kRoot] is the engine, and each object points to the next.
inline constexpr uint32_t kRoot = 0x11aa04c;
inline constexpr uint32_t kEngineWorld = 0xc90;
inline constexpr uint32_t kWorldSession = 0x30;
inline constexpr uint32_t kWorldRacers = 0x50;  // The look-up's `this`.
inline constexpr uint32_t kSessionRace = 0xa10;

inline constexpr uint32_t kRaceCars = 0x68;
inline constexpr uint32_t kRaceCarStride = 0x10;
inline constexpr uint32_t kRaceCarCount = 0x1a0;
inline constexpr uint32_t kRaceLocalCar = 0x2ec;
inline constexpr uint32_t kRaceLocalCount = 0x2f4;

inline constexpr uint32_t kCarPosition = 0x130;
inline constexpr uint32_t kCarVelocity = 0x13c;
inline constexpr uint32_t kCarModel = 0x2a8;

inline constexpr uint32_t kRacerShield = 0x0bc;
inline constexpr uint32_t kRacerIndex = 0x314;
inline constexpr uint32_t kRacerWrecked = 0x38c;
inline constexpr uint32_t kRacerAlsoWrecked = 0x3ac;
inline constexpr uint32_t kRacerHealth = 0x3dc;
inline constexpr uint32_t kRacerDamageTaken = 0x598;
inline constexpr uint32_t kRacerHitsTaken = 0x5d8;

inline constexpr uint32_t kPlayerName = 0x10e6b28;
inline constexpr uint32_t kNameUnits = 16;
inline constexpr uint32_t kLobby = 0x11b4530;
inline constexpr uint32_t kLobbyCount = 0x14;
inline constexpr uint32_t kLobbyFirstMember = 0x18;
inline constexpr uint32_t kMemberNext = 0x4;
inline constexpr uint32_t kMemberName = 0x58;
inline constexpr uint32_t kLaps = 0x123923b;
inline constexpr uint32_t kScreen = 0x10e6b60;
inline constexpr uint32_t kScreenMode = 0x4;
inline constexpr uint32_t kModeLanMenu = 15;
inline constexpr uint32_t kModeRace = 27;
inline constexpr uint32_t kModeMotorMash = 28;

// Leads. Their addresses are published, but what the simulator puts there is a guess.
inline constexpr uint32_t kMemberState = 0xe8;
inline constexpr uint32_t kStateRacing = 16;
inline constexpr uint32_t kStateFinished = 17;
inline constexpr uint32_t kMemberSlot = 0x11c;
inline constexpr uint32_t kMemberMods = 0x150;
inline constexpr uint32_t kTableObject = 0x12260a8;  // The object, or a pointer to it.
inline constexpr uint32_t kTable = 0x10c8;
inline constexpr uint32_t kTableStride = 0xd4;
inline constexpr uint32_t kTableSlots = 20;

// The simulator's own inventions. Nobody knows where the real game keeps these.
namespace invented {
inline constexpr uint32_t kRacerPlace = 0x7f0;     // u8, from 1; sim.profile reads it.
inline constexpr uint32_t kRacerFinished = 0x7f4;  // u8, 0 or 1; likewise.
inline constexpr uint32_t kRacersTable = 0x40;     // The pointers that the look-up returns.
inline constexpr uint32_t kStateInLobby = 0;
inline constexpr uint32_t kFirstModId = 1;  // The others follow in the order of sim::Mod.
inline constexpr uint32_t kDangling = 0xdead0000;
inline constexpr std::array<char, 32> kModelName = {"simulated_car"};
}  // namespace invented

}  // namespace blurlan::sim::layout
