CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Orders (
    Id int PRIMARY KEY,
    Status varchar(20) NOT NULL,
    Total decimal(9, 2) NOT NULL,
    Notes varchar(400) NULL);
INSERT dbo.Orders (Id, Status, Total) SELECT value, 'new', value * 1.5 FROM GENERATE_SERIES(1, 1000);
SELECT COUNT(*) AS Orders FROM dbo.Orders;
