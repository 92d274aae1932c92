"""The English that tells "4 cultists" from "4 barrels", and "a dragon" from "a statue of a dragon"."""


def _words(text: str) -> list[str]:
    return text.split()


_TO_TWENTY = _words(
    """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty
    """
)
NUMBERS = {word: number for number, word in enumerate(_TO_TWENTY, 1)} | {"thirty": 30, "forty": 40, "fifty": 50}
NUMBERS |= {"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
NUMBERS |= {"a pair of": 2, "a couple of": 2, "a trio of": 3, "half a dozen": 6}
NUMBERS |= {"a dozen": 12, "two dozen": 24, "a single": 1, "a lone": 1, "an": 1, "a": 1}

# What one of a kind may be: "an orc captain" is an orc.
RANKS = _words(
    """
    acolyte apprentice archer bodyguard boss brute captain champion chief chieftain commander commoner cook guard hunter
    jailer king knight leader lieutenant lookout lord mage minion priest priestess prisoner queen raider scout
    sentry sergeant servant shaman slave soldier sorcerer thug warlord warrior wizard worker
    """
)

# Creatures whatever the rules, so that one which they lack is listed as unknown.
CREATURES = RANKS + _words(
    """
    adventurer amoeba ant ape apparition assassin automaton bandit banshee basilisk bat bear beast bee beetle
    berserker blob boar brigand bugbear cat centaur centipede chimera cleric cobra cockatrice construct crab crawler
    crocodile cultist cyclops demon devil dog doppelganger dragon drake drow druid dryad duergar dwarf eel elemental
    elf ettin fiend fighter frog fungus gargoyle ghast ghost ghoul giant gnoll gnome goblin golem gremlin griffon
    grub hag halfling harpy hobgoblin homunculus horror hound hydra imp jelly kobold leech lich lion lizard
    lizardfolk lizardman maggot manticore medusa mephit mercenary mimic minotaur mummy myconid naga necromancer
    octopus ogre ooze orc owlbear phantom pirate pixie pudding python rat ratman revenant salamander scorpion
    serpent shade shark skeleton slime slug smuggler snail snake specter spectre sphinx spider spirit sprite stirge
    swarm thief tiger toad troglodyte troll vampire viper wasp wererat werewolf wight witch wolf worg worm wraith
    wyrm wyvern zombie
    """
)

# Words that describe a monster without making it another kind: "hungry wolves", but "ice trolls".
DESCRIBING = (
    r"\w{2,}(?:y|ed|ing|ish|ous|ful|less|ive|ant|ent|en)(?<!giant)(?<!gr[ae]y)|\w+-(?:up|\w+ed)"
    r"|large|small|big|huge|old|young|fat|lean|mad|wild|tame"
    r"|more|additional|further|other|male|female|adult|drunk|feral|fierce|hostile|idle|lone|live|little|normal|sick|gaunt|asleep|very|evil"
    r"|common|typical|unusual|strange"
    r"|(?:larg|small|bigg|old|eld|young|tough|strong|weak)e(?:r|st)(?<!elder)"
)

# Words before a creature's name which show that it is not alive, or not there.
LIFELESS = (
    r"dead|slain|stuffed|carved|painted|sculpted|petrified|toy|roast(?:ed)?|dried|pickled|mounted|decapitated|butchered"
    r"|murdered|illusory|embroidered|engraved|etched|deceased|marble|golden|gold|silver|jade|ivory|ceramic|porcelain"
)
ONLY_A_SIGN = (
    r"(?:track|sign|trace|spoor|print|footprint|remain|bone|corpse|bod(?:y|ie)|carcass|statue|statuette|figurine|idol"
    r"|sound|smell|rumou?r|skull|head|hide|skin|pelt|skeleton|image|picture|painting|portrait|mural|fresco|mosaic"
    r"|carving|relief|tapestry|drawing|shape|form|size|likeness|face|illusion|tale|story|symbol|effigy|bust|voice"
    r"|strength|weight|tomb|grave|trait|power|appearance)e?s? of(?: \w+ of)?|(?:that|those) of"
    r"|depict(?:s|ing)?|show(?:s|ing)|resembl(?:es?|ing)|represent(?:s|ing)|like|as|than|into|no|not|if|unless"
    r"|(?:is|are)n['’]t|never|without|cast(?:s|ing)?"
    r"|(?:cross|mix) between"
    r"|(?:killed|slain|made|built|left|dug|written|carved|eaten|used|abandoned)(?: here)? by"
    r"|belong(?:ed|ing) to|once|was|were"
    r"|add|remove|replace|summons?|cure|kill|slay|becomes?|for|against|when|whenever|should|per|every|other"
)

# Each of a list after one of these is only a sign: "the bodies of an elf and a wolf".
SEVERAL_SIGNS = "bodies|corpses|carcasses|remains|bones|skulls|heads|statues|statuettes|figurines|paintings|tracks"

# Words that begin to tell what is in a picture.
PICTURES = (
    r"depict(?:s|ing)?|portray(?:s|ing)?"
    r"|(?:mural|fresco|mosaic|tapestr|painting|carving|relief|statue)\w{0,3} (?:shows?|showing|of)"
)

# "A pack of ghouls" are ghouls, in their usual number.
GROUPS = "band|brood|clan|colony|family|flock|gang|group|herd|horde|mob|nest|pack|party|patrol|squad|swarm|tribe|troop"

# Monsters in brackets after one of these are what it was taken from: "4 heads (an ogre and 3 deer)".
TROPHIES = "heads|skulls|pelts|hides|skins|trophies|paintings|figurines"

# Words that end a noun phrase.
JOINERS = (
    "and|or|with|of|by|in|on|at|to|from|for|plus|are|is|who|that|which|led|has|have|will|can|may|here|inside|behind"
    "|under|within|near|named|called|sits?|lies?|the|an?|as|into|per|each|if|when|but|up|out|over|about|around|atop"
    "|was|were|had|this|these|their|its|his|her|also|now|then|so|not|all|while|unless|until"
)

# What only a creature does, so that whatever does it is one.
ACTS = r"(?:lurk|prowl|patrol|roam|dwell|nest|roost|sleep|slumber|doze|skulk|slither|scuttle)s?"

MEASURES = (
    r"damage|hp|hd|hit|points?|rounds?|turns?|(?:second|minute|hour|day|night|week|month|year)s|feet|foot|ft|yards|miles"
    r"|inches|levels|times|[cesgp]p|coins|pieces|pounds|lbs|charges|xp|chance"
)
