"""What a creature can do now, in a fight or out of one, to whom, and at what odds.

Pages, phones, the terminal, the commands' refusals and a forecast's tactics all ask the actions here.
"""
