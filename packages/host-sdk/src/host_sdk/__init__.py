"""Write an agent plugin once in Python; run it in the agent that the user already has."""
