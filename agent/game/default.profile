# Where blurlan finds things in Blur.exe 1.2. This profile is built into the hook; a file named
# blurlan.profile beside the game overrides it key by key. docs/profile.md has the syntax, and
# docs/game.md the evidence for each address.
format = 1
hook = on

# The event send (confirmed; its first bytes are reported).
send.address = 0x535770
send.code = 8B 01 85 C0 74 28
send.channel = 9

# The events to keep, each with the number of bytes that it is known to have.
event.4 = 0x28    # a powerup hit a car
event.14 = 0x10   # Shield switched on
event.2 = 0x14    # a pickup ended or a projectile expired
event.12 = 0x8    # a projectile hit the world
event.size = u32[payload + 0x4]   # a lead for all but event 4, so it can only lengthen a copy

hit.event = 4
hit.victim = u8[payload + 0x9]

# The race and its cars (reported).
let world = [[0x11aa04c] + 0xc90]
race.address = [[world + 0x30] + 0xa10]
race.count = u32[race + 0x1a0]
race.local_count = u8[race + 0x2f4]
race.local_racer = u8[race + 0x2ec + 2 * i]
array cars = start race + 0x68, stride 0x10, count 20
let car = cars(i)   # assumes that car i is racer i
racer.position = vec3[car + 0x130]

# A racer (confirmed; how to call the look-up is reported).
racer.lookup = 0xb915d0
racer.lookup_this = [world + 0x50]
racer.index = u8[racer + 0x314]
racer.health = i32[racer + 0x3dc]
racer.shielded = i32[racer + 0xbc] > 0   # the same test whether it is a float or an integer

# The lobby (reported; mode and playlist are leads on LAN, and are only passed on).
list lobby = first [[0x11b4530] + 0x18], next [item + 0x4]
player.name = utf16[0x10e6b28, 16]
player.lobby_name = utf16[lobby(0) + 0x58, 16]
race.laps = u8[0x123923b]
race.mode = u8[[0x10e6b60] + 0x4]
race.playlist = u32[0x1235c54]

# Leads: bytes that are recorded during a race and never understood here. The server tests them in each race.
lead.results = bytes[0x12260a8 + 0x10c8 + 0xd4 * i, 8], count 20
lead.results_pointed = bytes[[0x12260a8] + 0x10c8 + 0xd4 * i, 8], count 20
lead.member_name = bytes[lobby(i) + 0x58, 32], count 20
lead.member_state = bytes[lobby(i) + 0xe8, 4], count 20
lead.member_slot = bytes[lobby(i) + 0x11c, 1], count 20
lead.member_mods = bytes[lobby(i) + 0x150, 12], count 20
lead.member_count = bytes[[0x11b4530] + 0x14, 4]
lead.car_model = bytes[[car + 0x2a8], 32], count racers   # the pointer may dangle
lead.mode = bytes[[0x10e6b60] + 0x4, 1]   # follows race.mode when that is overridden
