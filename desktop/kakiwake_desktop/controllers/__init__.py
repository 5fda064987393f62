"""What acts on the open tabs: commands, and the parts that follow the one in front."""
